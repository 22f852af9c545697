/** @file op.h
 *  @brief An instruction as the executor runs it. One of PTX may become several of these. */
#pragma once
#include "sim/opcodes/matrix.h"
#include "sim/opcodes/opcode.h"
#include "sim/source/place.h"
#include "sim/texture/texture.h"

enum { SLOT_ALIGNMENT = 32 };

/** A register or constant of a function. */
typedef struct {
    uint32_t offset; /**< In the frame. While decoding: the number of a value. */
    uint8_t width;   /**< Bytes for each lane: 4 or 8, or 0 for a predicate. */
    uint8_t bytes;   /**< How many of those matter to the op. */
} slot;

/** What an op does, and so which member of its union holds. */
typedef enum {
    OP_COMPUTE, /**< An ::opcode. */
    OP_SPECIAL,
    OP_ARGUMENT,   /**< Reads an argument of the kernel. */
    OP_LOAD,       /**< From the address `in[0]` to each output. */
    OP_STORE,      /**< From `in[1]` onwards to the address `in[0]`. */
    OP_ATOMIC,     /**< Changes the address `in[0]` by an input for each element; a swap's new ones
                      follow. */
    OP_FENCE,      /**< Orders a thread's accesses for others. */
    OP_COPY_GROUP, /**< Closes a group of asynchronous copies, or waits for some. */
    OP_PROBE,      /**< Tells observers that `in[0]` may be spoilt: see ::probe_kind. */
    OP_MATRIX,     /**< It has too many operands for op::in and op::out: see op_inputs(). */
    OP_TEXTURE,    /**< Uses the texture or surface object `in[0]`: see ::texture_action. */
    OP_BRANCH,     /**< Its condition is its guard. */
    OP_CALL,       /**< Of the function at address `in[0]`. */
    OP_RETURN,     /**< From a kernel, it ends the thread. */
    OP_EXIT,
    OP_BARRIER,         /**< Number `in[0]`, for `in[1]` threads or all; a vote is `in[2]`. */
    OP_CLUSTER_BARRIER, /**< It either arrives or waits. */
    OP_COLLECTIVE,      /**< Among the lanes named by `in[0]`. */
    OP_TRAP,
    OP_UNSUPPORTED, /**< Anything else: it is refused only if it is reached. */
} op_kind;

/** The special registers. Those of three dimensions are followed by their y and z. */
typedef enum {
    SPECIAL_THREAD = 0,
    SPECIAL_BLOCK_SIZE = 3,
    SPECIAL_BLOCK = 6,
    SPECIAL_GRID_SIZE = 9,
    SPECIAL_CLUSTER = 12,
    SPECIAL_CLUSTER_COUNT = 15,
    SPECIAL_IN_CLUSTER = 18,
    SPECIAL_CLUSTER_SIZE = 21,
    SPECIAL_LANE = 24,
    SPECIAL_LANES_EQUAL,
    SPECIAL_LANES_BELOW,
    SPECIAL_LANES_UP_TO,
    SPECIAL_LANES_ABOVE,
    SPECIAL_LANES_FROM,
    SPECIAL_ACTIVE_LANES,
    SPECIAL_WARP,
    SPECIAL_SM,
    SPECIAL_SM_COUNT,
    SPECIAL_CLOCK,
    SPECIAL_DYNAMIC_SHARED_BYTES,
    SPECIAL_CLUSTER_RANK,
    SPECIAL_CLUSTER_BLOCKS,
    SPECIAL_HAS_CLUSTERS,
    SPECIAL_GRID_BARRIER_HIGH, /**< The halves of its address. */
    SPECIAL_GRID_BARRIER_LOW,
    SPECIAL_LOCALS, /**< The address at which this call's local windows begin. */
} special_register;

typedef enum {
    ATOMIC_ADD,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_INC,
    ATOMIC_DEC,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_EXCH,
    ATOMIC_CAS,
    ATOMIC_ARRIVE, /**< At a barrier, `in[1]` times, and expects `in[2]` more bytes. */
    ATOMIC_ARRIVE_AND_DROP,
    ATOMIC_TEST_PHASE, /**< Changes nothing. `in[1]` is the parity that is waited for to end. */
} atomic_operation;

/** A barrier's 64 bits: arrivals still due, arrivals in each phase, bytes still due, and parity. */
enum {
    PHASE_EXPECTED_SHIFT = 20,
    PHASE_COUNT_MASK = (1 << PHASE_EXPECTED_SHIFT) - 1,
    PHASE_BYTES_SHIFT = 40,
    PHASE_PARITY_SHIFT = 63,
};

typedef enum {
    MANNER_OWN,
    MANNER_COPY, /**< The shared end of an asynchronous copy, or the arrival that stands for one. */
    MANNER_WARP_LOAD, /**< Of a matrix: the lanes meet before and after it. */
    MANNER_WARP_STORE,
} access_manner;

/** What an access promises about others to the same place. */
typedef enum {
    STRENGTH_PLAIN,    /**< Nothing: there must be none. */
    STRENGTH_VOLATILE, /**< It is not optimised away. */
    STRENGTH_ATOMIC,   /**< It is indivisible: an atomic, or a relaxed or stronger access. */
} access_strength;

typedef enum { FENCE_BLOCK, FENCE_CLUSTER, FENCE_DEVICE, FENCE_SYSTEM } fence_scope;

typedef enum { BARRIER_WAIT, BARRIER_ARRIVE, BARRIER_COUNT, BARRIER_AND, BARRIER_OR } barrier_mode;

typedef enum {
    COLLECTIVE_SHUFFLE_UP,
    COLLECTIVE_SHUFFLE_DOWN,
    COLLECTIVE_SHUFFLE_XOR,
    COLLECTIVE_SHUFFLE_INDEX,
    COLLECTIVE_VOTE_ALL,
    COLLECTIVE_VOTE_ANY,
    COLLECTIVE_VOTE_UNIFORM,
    COLLECTIVE_VOTE_BALLOT,
    COLLECTIVE_MATCH_ANY,
    COLLECTIVE_MATCH_ALL,
    COLLECTIVE_ELECT, /**< Gives the first lane, and whether that is this one. */
    COLLECTIVE_ADD,
    COLLECTIVE_AND,
    COLLECTIVE_OR,
    COLLECTIVE_XOR,
    COLLECTIVE_MIN_UNSIGNED,
    COLLECTIVE_MAX_UNSIGNED,
    COLLECTIVE_MIN_SIGNED,
    COLLECTIVE_MAX_SIGNED,
    COLLECTIVE_SYNC,
} collective_mode;

static inline bool collective_reduces(collective_mode mode)
{
    return mode >= COLLECTIVE_ADD && mode <= COLLECTIVE_MAX_SIGNED;
}

/** What may be amiss with the result of an opcode, in some lanes. */
typedef enum {
    HAZARD_NONE,
    HAZARD_NOT_FINITE,
    HAZARD_ZERO_DIVISOR,  /**< Of integers. */
    HAZARD_LOST_FRACTION, /**< Thrust or CUB turns a float into an integer. */
    HAZARD_MISUSE,        /**< It is the ::warpup_misuse that one of our headers has seen. */
} hazard;

typedef struct {
    step_function *run; /**< From its ::opcode. */
    opcode_flow flow;   /**< Likewise. */
    int rounding;       /**< As for fesetround(). */
    const char *name;   /**< Of its ::opcode. */
    ptx_type from, to;  /**< Of its inputs, and of a result that has a #hazard. */
    uint8_t hazard;     /**< A ::hazard. */
    bool is_in_place;   /**< Its result replaces an input. */
    bool is_in_maths;   /**< It is a late step of a function such as `logf`. */
} compute_details;

/** Of ::OP_ARGUMENT, ::OP_LOAD, ::OP_STORE and ::OP_ATOMIC. */
typedef struct {
    uint64_t offset; /**< Added to the address. */
    ptx_space space; /**< As the instruction names it. */
    ptx_type type;   /**< Of one element. */
    uint8_t element_bytes;
    uint8_t element_count; /**< More than one for a vector. */
    bool is_in_frame;      /**< #offset is a place in the caller's own frame; no address. */
    bool seeds_atomic;     /**< A load whose value an atomic on that address goes on to test. */
    bool is_ticket;        /**< An atomic whose result is used. */
    bool drops_result;     /**< An atomic whose result surely is not. */
    bool updates_field;    /**< Reads only so as to set some bits, and keep the others. */
    bool is_fetch;         /**< It stands for one texel of an ::OP_TEXTURE. */
    bool is_converted;     /**< Of such a load: the result is computed from the texel. */
    bool is_system_wide;   /**< Its scope includes the host. */
    bool acquires, releases;
    bool is_uncached;      /**< A plain load that passes by the processor's own cache. */
    bool changes_nothing;  /**< An atomic such as `atomicAdd(p, 0)`. */
    bool guards_atomic;    /**< It #seeds_atomic, but only decides whether that is tried. */
    bool is_tested;        /**< What it read goes into a condition. */
    bool is_passed_on;     /**< What it read is stored, or is part of an address. */
    bool is_polled;        /**< It is not plain, and a loop ends by what it read. */
    bool is_past_barriers; /**< A kernel's own load, from which no barrier can be reached. */
    bool is_undisturbed; /**< A load between barriers where shared memory seems only to be read. */
    uint8_t scope;       /**< A ::fence_scope, unless it is plain. */
    uint8_t manner;      /**< An ::access_manner. */
    access_strength strength;
    atomic_operation operation;
} memory_details;

typedef struct {
    uint32_t target;      /**< Into function::ops. */
    uint32_t target_rank; /**< The rank of lanes that take it. */
    int32_t distance;     /**< From the branch to #target. */
    bool loops_back;
    bool is_within_instruction; /**< So #target is an op's number from the start. */
} branch_details;

typedef struct {
    size_t offset;
    size_t size_bytes;
} byte_range;

typedef struct {
    byte_range *parameters; /**< In the caller's frame: the results, then the arguments. */
    size_t parameter_count;
} call_details;

typedef struct {
    barrier_mode mode;
    bool is_aligned;   /**< All threads must use the same one, as with `__syncthreads`. */
    bool is_plain;     /**< It is number 0, for all threads, and takes no vote. */
    uint64_t identity; /**< Equal for the compiler's copies of one barrier in the source. */
} barrier_details;

typedef struct {
    bool is_bulk; /**< Those copies have groups of their own. */
    bool commits, waits;
    uint32_t left_count; /**< The latest groups, that a wait leaves running. */
} group_details;

typedef enum {
    PROBE_UNSET_SCALAR,    /**< It is what a variable holds before it is set. */
    PROBE_UNSET_AGGREGATE, /**< Likewise of an array or a struct, which may be copied in part unset.
                            */
    PROBE_INDEX, /**< It is 0, and is added to the index `in[1]` of an array of `in[2]` elements. */
} probe_kind;

typedef struct {
    const char *name; /**< Of the variable. */
    probe_kind kind;
} probe_details;

enum { MATRIX_BYTES = 1024 };

typedef enum {
    MATRIX_ADDRESSES, /**< From a pointer and a stride, where each lane finds each of its pieces. */
    MATRIX_REARRANGE,
    MATRIX_MULTIPLY,
} matrix_step_kind;

/** The lanes take the pieces in turn, line after line. */
typedef struct {
    uint64_t offset; /**< Added to the pointer. */
    unsigned line_bytes, piece_bytes;
    unsigned element_bits; /**< What the stride counts. */
} matrix_in_memory;

/** The inputs are taken end to end, and so are the outputs. */
typedef struct {
    unsigned unit_bytes;
    uint16_t
        sources[MATRIX_BYTES]; /**< For each unit of the outputs, its first byte in the inputs. */
} rearrangement;

typedef struct {
    matrix_step_kind kind;
    union {
        matrix_in_memory memory;
        const rearrangement *order;
        matrix_product product;
    };
    slot out[MATRIX_MAX_OUTPUTS];
    slot in[MATRIX_MAX_INPUTS];
} matrix_step;

/** All but the gradient have x in `in[1]`, y in `in[2]`, and z below the layer in `in[3]`. */
typedef enum {
    TEXTURE_FETCH, /**< At the level of detail `in[4]`, if there is one. */
    TEXTURE_GATHER,
    TEXTURE_GRADIENT, /**< Gives a level of detail, from a pair of derivatives for each axis. */
    SURFACE_LOAD,     /**< Gives only the address, or 0 if the access is to be left out. */
    SURFACE_STORE,    /**< Likewise. */
} texture_action;

typedef struct {
    texture_action action;
    image_shape shape;
    bool gives_floats;
    uint8_t channel;    /**< That is gathered. */
    uint8_t boundary;   /**< A surface's `cudaSurfaceBoundaryMode`. */
    uint8_t size_bytes; /**< Of a surface access. */
} texture_details;

typedef struct op {
    uint8_t kind;   /**< An ::op_kind. */
    uint8_t weight; /**< 1 for the first op of a PTX instruction, else 0. */
    uint8_t in_count;
    uint8_t out_count;
    bool is_guarded;       /**< Only lanes whose #guard holds take part. */
    bool guard_is_negated; /**< Only those for which it does not. */
    bool may_write_all;    /**< Nothing needs what the idle lanes of its output held. */
    bool is_fixed; /**< Its result is the same throughout a launch, and frames start with it. */
    uint32_t weight_before; /**< That of all earlier ops of its function. */
    /** Of the lanes that have gone different ways, those at the lowest rank run first. A loop's
     *  ranks are below all that follows it, so lanes wait for each other where ways meet. */
    uint32_t rank;
    slot guard; /**< A predicate. */
    slot out[4];
    slot in[5];
    uint32_t instruction; /**< Into ptx_body::instructions. A fall into a label has the label's. */
    /** The executor's: where a chain begins with it, for some of the lanes of a call and for all.
     * NULL if it needs care. */
    const op_step *steps[2];
    site *site;
    union {
        compute_details compute;
        memory_details memory;
        texture_details texture;
        branch_details branch;
        call_details call;
        barrier_details barrier;
        special_register special;
        collective_mode collective;
        struct {
            fence_scope fence;
            bool fence_acquires, fence_releases; /**< Neither, for that of a releasing access. */
        };
        group_details group;
        probe_details probe;
        matrix_step *matrix;
        char *mnemonic;
    };
} op;

static inline slot *op_inputs(const op *o)
{
    return o->kind == OP_MATRIX ? o->matrix->in : (slot *)o->in;
}

static inline slot *op_outputs(const op *o)
{
    return o->kind == OP_MATRIX ? o->matrix->out : (slot *)o->out;
}

/** @return What each lane of a load, a store or an atomic touches. */
static inline unsigned access_bytes(const op *o)
{
    return (unsigned)o->memory.element_bytes * o->memory.element_count;
}

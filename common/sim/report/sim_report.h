/** @file sim_report.h
 *  @brief Reads what the simulator reported about one process.
 *
 *  The report is a file of lines, each a tag and fields parted by tabs, with `\t`, `\n` and `\\`
 *  escaped. It is appended to as things happen, so a killed process leaves a readable one. It
 *  lives only as long as a run, and is no stored format. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "base/pool.h"
#include "findings/kinds.h"
#include "findings/prediction.h"
#include "findings/writer.h"
#include "sim/report/counters.h"
#include "sim/report/routes.h"

/** One mistake, with its repeats folded in. Strings are never NULL. */
typedef struct {
    finding_kind kind;
    char *file;    /**< The user's file as the compiler named it, or "" if there is none. */
    int line;      /**< 0 if unknown. */
    char *message; /**< What happened, in one line. */
    char *detail;  /**< Context and what to do: none or more lines, parted by newlines. */
    char *topic;   /**< What the user needs to learn, such as "bounds-guard"; see topics.h. */
    int span;      /**< The index of the span in which it arose, or -1. */
    bool is_suppressed;
} sim_finding;

/** What one source line spent. Host lines have launches, allocations and copies. */
typedef struct {
    char *kernel;   /**< "" for a host line. */
    char *file;     /**< Work inside Thrust or CUB is put down to the user's call. */
    int line;       /**< 0 if unknown. */
    counters spent; /**< Added up over all launches. */
} sim_line;

typedef struct {
    char *kernel; /**< Demangled, without parameters. */
    counters spent;
    prediction time;
} sim_launch;

/** The launches of one kernel, added up. There are none unless times are predicted. */
typedef struct {
    char *name;
    char *file; /**< Of its longest launch, or "". */
    int line;
    bool is_library; /**< Thrust or CUB launched it. */
    counters spent;
    prediction
        time; /**< Times, operations and bytes are sums. The shape is the longest launch's. */
} sim_kernel;

/** A copy or a fill. They are listed when launches are, and times are predicted. */
typedef struct {
    char *call;
    char *file; /**< The user's file, or "". */
    int line;
    transfer_size size;
    uint64_t predicted_ns; /**< By itself. */
} sim_copy;

/** One request to global memory by a warp, under ::SIM_ENV_SAMPLE. */
typedef struct {
    size_t launch;       /**< Into sim_report::launches; one past them if the process died in it. */
    int span;            /**< Into sim_report::spans, or -1. */
    char *file;          /**< The user's file, or "". */
    int line;            /**< 0 if unknown. */
    char *verb;          /**< "load", "store" or "atomic". */
    char *buffer;        /**< As a finding would name it. It starts at a sector's boundary. */
    unsigned size_bytes; /**< For each lane. */
    long long offsets[32]; /**< Each lane's, in the buffer; -1 if it is idle. */
} sim_request;

typedef struct {
    char *name;
    bool ended; /**< If not, the process died inside it and it has no counts. */
    counters spent;
    sim_line *lines;
    size_t line_count;
    sim_kernel *kernels;
    size_t kernel_count;
} sim_span;

/** The card that times were predicted for, and its greatest rates. */
typedef struct {
    char *name; /**< NULL if there is none. */
    double fp32_gflop_s, fp64_gflop_s, tensor_gflop_s, dram_gb_s;
} sim_card;

typedef struct {
    sim_finding *findings; /**< Causes first. */
    size_t finding_count;
    sim_finding *notes;
    size_t note_count;
    size_t suppressed_counts[KIND_COUNT]; /**< These are not among the findings. */
    sim_launch *launches;
    size_t launch_count;
    sim_copy *copies;
    size_t copy_count;
    sim_span *spans;
    size_t span_count;
    sim_line *lines; /**< Of the whole run, under ::SIM_ENV_PROFILE. */
    size_t line_count;
    sim_kernel *kernels; /**< Likewise. */
    size_t kernel_count;
    sim_card card;
    sim_request *requests;
    size_t request_count;
    unsigned long long *faulty_blocks; /**< The positions of those that findings are about. */
    size_t faulty_block_count;
    counters spent;
    element_writer writer; /**< Under ::SIM_ENV_WATCHED. */
    bool ended;            /**< The simulator saw the process end, by exit or by a finding. */
    bool stopped;          /**< The simulator ended it, and a finding says why. */
    pool memory;           /**< Owns all of the above. */
} sim_report;

/** Fills @p report, which the caller releases with sim_report_free(). Damaged lines are skipped.
 *  @return False, with an empty report, if @p path cannot be opened. */
bool sim_report_read(const char *path, sim_report *report);
void sim_report_free(sim_report *report);

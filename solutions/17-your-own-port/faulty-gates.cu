/* Tells how well random tests would find a broken gate in a logic circuit.
 *
 *     faulty-gates CIRCUIT TESTS SEED
 *
 * The circuit has a line for each gate, in any order: its name, its kind, and the gates that feed
 * it. A test gives each gate of the kind "in" a bit, and looks at those of the kind "out". Every
 * gate is broken in turn, in two ways, and every test is run on that circuit. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"

// A word holds a wire's bit in each of 32 tests, so one C operator runs them all.
enum { WORD_BITS = 32, WAYS = 2, BUCKETS = 509, LONGEST_LINE = 4096, MOST_TESTS = 1 << 24 };
enum { BLOCK_SIZE = 64, MOST_SCRATCH_BYTES = 1 << 28 };

typedef enum { UNDEFINED, IN, OUT, AND, NAND, OR, NOR, XOR, XNOR, KINDS } Kind;

static const char *const KIND_NAMES[KINDS] = {"",   "in",  "out", "and", "nand",
                                              "or", "nor", "xor", "xnor"};

/* What the tests made of one fault. */
typedef struct {
    int count;   // Of the tests that show it.
    int example; // One of those, if there is any.
} Finds;

typedef enum { UNCHECKED, BEING_CHECKED, CHECKED, FLATTENED } State;

typedef struct Pin {
    struct Gate *source;
    struct Pin *next;
} Pin;

typedef struct Gate {
    char *name;
    Kind kind;
    int number; // In the order in which the file first mentions them.
    Pin *pins;
    struct Gate *next, *next_in_bucket, *next_output;
    State state;
    Finds finds[WAYS];
} Gate;

typedef struct {
    Gate *first, *last, *outputs, *buckets[BUCKETS];
    int gate_count, pin_count;
} Circuit;

/* A gate as the device has it. The numbers of the gates that feed it are a range of one array. */
typedef struct {
    Kind kind;
    int number, first_source, end_source;
} Node;

/* The gates that matter to an output, each after all that feed it. */
typedef struct {
    Node *nodes;
    int *sources;
    int node_count, source_count;
} Flat;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "faulty-gates: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t size_bytes)
{
    void *block = calloc(1, size_bytes);
    if (!block)
        fail("calloc", "out of memory");
    return block;
}

/* Makes the gate if this is its first mention. */
static Gate *gate_named(Circuit *c, const char *name)
{
    unsigned hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 31 + (unsigned char)*letter;
    Gate **link = &c->buckets[hash % BUCKETS];
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next_in_bucket;
    if (!*link) {
        Gate *g = *link = (Gate *)allocate(sizeof(Gate));
        g->name = (char *)memcpy(allocate(strlen(name) + 1), name, strlen(name) + 1);
        g->number = c->gate_count++;
        *(c->last ? &c->last->next : &c->first) = g;
        c->last = g;
    }
    return *link;
}

static void read_gate(Circuit *c, char *line)
{
    const char *spaces = " \t\r\n", *name = strtok(line, spaces), *word = strtok(NULL, spaces);
    if (!name)
        return;
    Gate *g = gate_named(c, name);
    int kind = IN;
    while (word && kind < KINDS && strcmp(word, KIND_NAMES[kind]) != 0)
        kind++;
    if (!word || kind == KINDS || g->kind != UNDEFINED)
        fail(name, "is of no known kind, or has two lines");
    g->kind = (Kind)kind;
    if (kind == OUT) {
        g->next_output = c->outputs;
        c->outputs = g;
    }
    while ((word = strtok(NULL, spaces))) {
        Pin *pin = (Pin *)allocate(sizeof(Pin));
        pin->source = gate_named(c, word);
        pin->next = g->pins;
        g->pins = pin;
        c->pin_count++;
    }
    if ((kind == IN) != (g->pins == NULL))
        fail(name, "must be fed by others, unless it is of the kind in");
}

static void check_gate(Gate *g)
{
    if (g->state == CHECKED)
        return;
    if (g->kind == UNDEFINED || g->state == BEING_CHECKED)
        fail(g->name, "has no line of its own, or feeds itself");
    g->state = BEING_CHECKED;
    for (const Pin *pin = g->pins; pin; pin = pin->next)
        check_gate(pin->source);
    g->state = CHECKED;
}

static Circuit *read_circuit(const char *path)
{
    Circuit *c = (Circuit *)allocate(sizeof(Circuit));
    FILE *file = fopen(path, "r");
    if (!file)
        fail(path, "cannot be opened");
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);)
        read_gate(c, line);
    fclose(file);
    if (!c->outputs)
        fail(path, "has no gate of the kind out");
    for (Gate *g = c->first; g; g = g->next)
        check_gate(g);
    return c;
}

static void free_circuit(Circuit *c)
{
    for (Gate *g = c->first, *next_gate; g; g = next_gate) {
        for (Pin *pin = g->pins, *next_pin; pin; pin = next_pin) {
            next_pin = pin->next;
            free(pin);
        }
        next_gate = g->next;
        free(g->name);
        free(g);
    }
    free(c);
}

/* The original's recursion, made once. It notes the order in which gates get their values. */
static void flatten(Gate *g, Flat *flat)
{
    if (g->state == FLATTENED)
        return;
    g->state = FLATTENED;
    for (const Pin *pin = g->pins; pin; pin = pin->next)
        flatten(pin->source, flat);
    int first_source = flat->source_count;
    for (const Pin *pin = g->pins; pin; pin = pin->next)
        flat->sources[flat->source_count++] = pin->source->number;
    flat->nodes[flat->node_count++] = Node{g->kind, g->number, first_source, flat->source_count};
}

__device__ unsigned scramble(unsigned bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

/* What one word of tests gives the gate of that number, which is of the kind in. */
__device__ unsigned test_bits(unsigned seed, int word, int number)
{
    unsigned key = scramble(seed + number);
    return scramble(key + word);
}

/* What a gate makes of the AND, the OR and the XOR of its inputs. */
__device__ unsigned logic(Kind kind, unsigned all, unsigned any, unsigned odd)
{
    unsigned value = kind == AND || kind == NAND ? all : kind == XOR || kind == XNOR ? odd : any;
    return kind == NAND || kind == NOR || kind == XNOR ? ~value : value;
}

/* What a broken gate gives in place of the right value. */
__device__ unsigned spoil(unsigned value, int way)
{
    // It is slow to rise, or to fall, from one test of the word to the next.
    return way == 0 ? value & value << 1 : value | value << 1;
}

/* Takes one more output into account. A bit of `shown` says that its test shows the fault. */
__device__ unsigned observe(unsigned shown, unsigned good, unsigned bad)
{
    return shown | (good ^ bad);
}

/* Runs one word of tests on the good circuit, in x, and on the broken one, in y. Returns the tests
 * that show the fault. The value of gate k is kept at values[k * stride]. */
__device__ unsigned run_word(Flat flat, int fault, unsigned seed, int word, uint2 *values,
                             size_t stride)
{
    unsigned shown = 0;
    for (int k = 0; k < flat.node_count; k++) {
        Node node = flat.nodes[k];
        uint2 all = {~0u, ~0u}, any = {0, 0}, odd = {0, 0};
        for (int s = node.first_source; s < node.end_source; s++) {
            uint2 input = values[flat.sources[s] * stride];
            all = {all.x & input.x, all.y & input.y};
            any = {any.x | input.x, any.y | input.y};
            odd = {odd.x ^ input.x, odd.y ^ input.y};
        }
        uint2 value = {logic(node.kind, all.x, any.x, odd.x),
                       logic(node.kind, all.y, any.y, odd.y)};
        if (node.kind == IN)
            value.x = value.y = test_bits(seed, word, node.number);
        if (node.number == fault / WAYS)
            value.y = spoil(value.y, fault % WAYS);
        if (node.kind == OUT)
            shown = observe(shown, value.x, value.y);
        values[node.number * stride] = value;
    }
    return shown;
}

/* A job is one fault and one word. Each thread has a column of `scratch` for the gates' values. */
__global__ void try_all(Flat flat, int fault_count, int test_count, unsigned seed, uint2 *scratch,
                        Finds *finds)
{
    int thread = blockIdx.x * BLOCK_SIZE + threadIdx.x, thread_count = gridDim.x * BLOCK_SIZE;
    int word_count = (test_count + WORD_BITS - 1) / WORD_BITS;
    for (size_t job = thread; job < (size_t)fault_count * word_count; job += thread_count) {
        int fault = job % fault_count, word = job / fault_count, first_test = word * WORD_BITS;
        unsigned shown = run_word(flat, fault, seed, word, scratch + thread, thread_count);
        shown &= ~0u >> max(first_test + WORD_BITS - test_count, 0); // The last word is not full.
        if (shown) {
            atomicAdd(&finds[fault].count, __popc(shown));
            atomicMin(&finds[fault].example, first_test + __ffs(shown) - 1);
        }
    }
}

template <class Item> static Item *copy_to_device(const Item *items, int count)
{
    Item *d_items;
    CUDA_CHECK(cudaMalloc(&d_items, count * sizeof(Item)));
    CUDA_CHECK(cudaMemcpy(d_items, items, count * sizeof(Item), cudaMemcpyHostToDevice));
    return d_items;
}

/* Fills in the finds of every gate. */
static void try_faults(Circuit *c, int test_count, unsigned seed)
{
    Flat flat = {(Node *)allocate(c->gate_count * sizeof(Node)),
                 (int *)allocate(c->pin_count * sizeof(int)), 0, 0};
    for (Gate *out = c->outputs; out; out = out->next_output)
        flatten(out, &flat);
    int fault_count = WAYS * c->gate_count;
    Finds *finds = (Finds *)allocate(fault_count * sizeof(Finds));
    for (int fault = 0; fault < fault_count; fault++)
        finds[fault].example = INT_MAX;

    // There is a thread for each job, unless their values would take too much memory.
    size_t job_count = (size_t)fault_count * ((test_count + WORD_BITS - 1) / WORD_BITS);
    size_t block_bytes = BLOCK_SIZE * sizeof(uint2) * c->gate_count;
    int block_count = 1 + min((job_count - 1) / BLOCK_SIZE, MOST_SCRATCH_BYTES / block_bytes);

    Flat on_device = flat;
    on_device.nodes = copy_to_device(flat.nodes, flat.node_count);
    on_device.sources = copy_to_device(flat.sources, flat.source_count);
    Finds *d_finds = copy_to_device(finds, fault_count);
    uint2 *d_scratch;
    CUDA_CHECK(cudaMalloc(&d_scratch, block_count * block_bytes));
    try_all<<<block_count, BLOCK_SIZE>>>(on_device, fault_count, test_count, seed, d_scratch,
                                         d_finds);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(cudaMemcpy(finds, d_finds, fault_count * sizeof(Finds), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(on_device.nodes));
    CUDA_CHECK(cudaFree(on_device.sources));
    CUDA_CHECK(cudaFree(d_finds));
    CUDA_CHECK(cudaFree(d_scratch));

    for (Gate *g = c->first; g; g = g->next)
        memcpy(g->finds, finds + WAYS * g->number, sizeof g->finds);
    free(finds);
    free(flat.nodes);
    free(flat.sources);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        fail("usage", "faulty-gates CIRCUIT TESTS SEED");
    int test_count = (int)strtol(argv[2], NULL, 10);
    if (test_count < 1 || test_count > MOST_TESTS)
        fail("usage", "there are 1 to 16 million tests");
    Circuit *c = read_circuit(argv[1]);

    try_faults(c, test_count, (unsigned)strtoul(argv[3], NULL, 10));

    int found_count = 0;
    for (const Gate *g = c->first; g; g = g->next)
        for (int way = 0; way < WAYS; way++) {
            Finds finds = g->finds[way];
            printf("%s, fault %d: shown by %d", g->name, way, finds.count);
            if (finds.count)
                printf(", such as test %d", finds.example);
            printf("\n");
            found_count += finds.count > 0;
        }
    printf("%d of %d faults were found\n", found_count, WAYS * c->gate_count);
    free_circuit(c);
    return 0;
}

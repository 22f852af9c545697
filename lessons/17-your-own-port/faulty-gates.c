/* Tells how well random tests would find a broken gate in a logic circuit.
 *
 *     faulty-gates CIRCUIT TESTS SEED
 *
 * The circuit has a line for each gate, in any order: its name, its kind, and the gates that feed
 * it. A test gives each gate of the kind "in" a bit, and looks at those of the kind "out". Every
 * gate is broken in turn, in two ways, and every test is run on that circuit. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A word holds a wire's bit in each of 32 tests, so one C operator runs them all.
enum { WORD_BITS = 32, WAYS = 2, BUCKETS = 509, LONGEST_LINE = 4096, MOST_TESTS = 1 << 24 };

typedef enum { UNDEFINED, IN, OUT, AND, NAND, OR, NOR, XOR, XNOR, KINDS } Kind;

static const char *const KIND_NAMES[KINDS] = {"",   "in",  "out", "and", "nand",
                                              "or", "nor", "xor", "xnor"};

/* What the tests made of one fault. */
typedef struct {
    int count;   // Of the tests that show it.
    int example; // One of those, if there is any.
} Finds;

typedef enum { UNCHECKED, BEING_CHECKED, CHECKED } State;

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
    unsigned value, good_value;
    long long run; // The one in which `value` was worked out.
    Finds finds[WAYS];
} Gate;

typedef struct {
    Gate *first, *last, *outputs, *buckets[BUCKETS];
    int gate_count;
} Circuit;

/* One word of tests, on the circuit with at most one broken gate. */
typedef struct {
    long long number;
    unsigned seed;
    int word;
    const Gate *broken;
    int way;
} Run;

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

static unsigned scramble(unsigned bits)
{
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    return bits ^ bits >> 16;
}

/* What one word of tests gives the gate of that number, which is of the kind in. */
static unsigned test_bits(unsigned seed, int word, int number)
{
    unsigned key = scramble(seed + number);
    return scramble(key + word);
}

/* What a gate makes of the AND, the OR and the XOR of its inputs. */
static unsigned logic(Kind kind, unsigned all, unsigned any, unsigned odd)
{
    unsigned value = kind == AND || kind == NAND ? all : kind == XOR || kind == XNOR ? odd : any;
    return kind == NAND || kind == NOR || kind == XNOR ? ~value : value;
}

/* What a broken gate gives in place of the right value. */
static unsigned spoil(unsigned value, int way)
{
    // It is slow to rise, or to fall, from one test of the word to the next.
    return way == 0 ? value & value << 1 : value | value << 1;
}

/* Takes one more output into account. A bit of `shown` says that its test shows the fault. */
static unsigned observe(unsigned shown, unsigned good, unsigned bad)
{
    return shown | (good ^ bad);
}

/* A gate may feed many, so it keeps its value for the rest of the run. */
static unsigned evaluate(Gate *g, const Run *run)
{
    if (g->run == run->number)
        return g->value;
    unsigned all = ~0u, any = 0, odd = 0;
    for (const Pin *pin = g->pins; pin; pin = pin->next) {
        unsigned input = evaluate(pin->source, run);
        all &= input;
        any |= input;
        odd ^= input;
    }
    unsigned value =
        g->kind == IN ? test_bits(run->seed, run->word, g->number) : logic(g->kind, all, any, odd);
    g->value = g == run->broken ? spoil(value, run->way) : value;
    g->run = run->number;
    return g->value;
}

static void record(Finds *finds, unsigned shown, int first_test, int test_count)
{
    for (int test = first_test; shown && test < test_count; test++, shown >>= 1)
        if (shown & 1) {
            if (finds->count == 0)
                finds->example = test;
            finds->count++;
        }
}

/* Fills in the finds of every gate. */
static void try_faults(Circuit *c, int test_count, unsigned seed)
{
    long long run_count = 0;
    for (int word = 0; word * WORD_BITS < test_count; word++) {
        Run good = {++run_count, seed, word, NULL, 0};
        for (Gate *out = c->outputs; out; out = out->next_output)
            out->good_value = evaluate(out, &good);

        for (Gate *g = c->first; g; g = g->next)
            for (int way = 0; way < WAYS; way++) {
                Run bad = {++run_count, seed, word, g, way};
                unsigned shown = 0;
                for (Gate *out = c->outputs; out; out = out->next_output)
                    shown = observe(shown, out->good_value, evaluate(out, &bad));
                record(&g->finds[way], shown, word * WORD_BITS, test_count);
            }
    }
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

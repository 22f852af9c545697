/* A warp issues in order, and waits only when it needs a result. ptxas puts each basic block in the
 * order in which results can come, with the loads first. */
#include "sim/timing/pipeline.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"

enum { WIDEST_LOAD_WORDS = 256 };

/* One copy of an instruction. Values are registers as the block finds them, and then nodes. */
typedef struct {
    uint32_t instruction, value;
    const uint32_t *inputs; // Values.
    float earliest;
} node;

typedef struct {
    uint32_t first, end;
    node *nodes;
    size_t node_count;
    uint32_t (*results)[2]; // A register, and the value that the block leaves in it.
    size_t result_count;
    size_t loop_head; // The block to which it jumps back, plus 1; or 0.
} basic_block;

struct pipeline {
    const lowered_function *f;
    basic_block *blocks;
    size_t block_count, value_count;
};

/* ---- Ordering ---- */

typedef struct {
    pool *memory;
    const lowered_function *f;
    const instruction_time *usual;
    unsigned load_words;
    uint32_t *value_of;                        // For each register.
    float *ready;                              // For each value.
    float floor, latest, stored[2], loaded[2]; // Those two: for shared memory, and for the rest.
    float arrivals[WIDEST_LOAD_WORDS];
    size_t word_count;
} planner;

static float place_access(planner *p, const machine_instruction *m, float start, float latency)
{
    bool is_shared = m->space == SPACE_SHARED;
    if (m->role != ROLE_LOAD)
        return p->stored[is_shared] = MAX(MAX(start, p->stored[is_shared]), p->loaded[is_shared]);
    if (!m->is_read_only) // It may be to the same place as an earlier store.
        start = MAX(start, p->stored[is_shared]);
    size_t words = m->output_count * (m->type & TYPES_64 ? 2 : 1);
    for (size_t k = 0; k < words && !is_shared; k++)
        start = MAX(start, p->arrivals[(p->word_count + k) % p->load_words]);
    for (size_t k = 0; k < words && !is_shared; k++)
        p->arrivals[p->word_count++ % p->load_words] = start + latency;
    if (!m->is_read_only)
        p->loaded[is_shared] = MAX(start, p->loaded[is_shared]);
    return start;
}

static void add_node(planner *p, basic_block *b, uint32_t instruction)
{
    const machine_instruction *m = &p->f->instructions[instruction];
    uint32_t *inputs = pool_zeroed(p->memory, m->input_count, sizeof *inputs);
    float start = p->floor, latency = p->usual[instruction].latency;
    for (size_t k = 0; k < m->input_count; k++) {
        inputs[k] = p->value_of[m->inputs[k]];
        start = MAX(start, p->ready[inputs[k]]);
    }
    if (instruction_is_access(m))
        start = place_access(p, m, start, latency);
    else if (m->role != ROLE_COMPUTE)
        start = MAX(start, p->latest);
    p->floor = m->role == ROLE_IN_ORDER ? start + latency : p->floor;
    p->latest = m->slots > 0 ? MAX(p->latest, start) : p->latest;
    uint32_t value = (uint32_t)(p->f->register_count + b->node_count);
    *POOL_PUSH(p->memory, b->nodes, b->node_count) = (node){instruction, value, inputs, start};
    p->ready[value] = start + latency;
    for (size_t k = 0; k < m->output_count; k++)
        p->value_of[m->outputs[k]] = value;
}

static int compare_nodes(const void *left, const void *right)
{
    const node *a = left, *b = right;
    return a->earliest != b->earliest ? (a->earliest < b->earliest ? -1 : 1)
                                      : (int)(a->value - b->value);
}

static void plan_block(planner p, basic_block *b)
{
    const machine_instruction *all = p.f->instructions;
    for (int round = all[b->first].unrolling; round > 0; round--)
        for (uint32_t i = b->first; i < b->end; i++)
            if (round == 1 || !all[i].counts_loop)
                add_node(&p, b, i);
    if (b->nodes)
        qsort(b->nodes, b->node_count, sizeof *b->nodes, compare_nodes);
    for (uint32_t i = b->first; i < b->end; i++) {
        for (const uint32_t *r = all[i].outputs; r < all[i].outputs + all[i].output_count; r++) {
            if (p.value_of[*r] == *r)
                continue;
            memcpy(POOL_PUSH(p.memory, b->results, b->result_count),
                   (uint32_t[]){*r, p.value_of[*r]}, sizeof *b->results);
            p.value_of[*r] = *r;
        }
    }
}

pipeline *pipeline_plan(pool *memory, const lowered_function *f, const instruction_time *usual,
                        unsigned load_words)
{
    pipeline *plan = pool_zeroed(memory, 1, sizeof *plan);
    *plan = (pipeline){f, .value_count = f->register_count};
    for (size_t first = 0, end; first < f->count; first = end) {
        end = basic_block_end(f, first);
        *POOL_PUSH(memory, plan->blocks, plan->block_count) =
            (basic_block){(uint32_t)first, .end = (uint32_t)end};
        plan->value_count =
            MAX(plan->value_count,
                f->register_count + (end - first) * f->instructions[first].unrolling);
    }
    planner p = {memory,
                 f,
                 usual,
                 MIN(load_words, WIDEST_LOAD_WORDS),
                 alloc_zeroed(f->register_count, sizeof *p.value_of),
                 .ready = alloc_zeroed(plan->value_count, sizeof *p.ready)};
    for (uint32_t r = 0; r < f->register_count; r++)
        p.value_of[r] = r;
    for (size_t i = 0; i < plan->block_count; i++) {
        basic_block *b = &plan->blocks[i];
        const machine_instruction *last = &f->instructions[b->end - 1];
        plan_block(p, b);
        for (size_t k = i + 1;
             last->role == ROLE_BRANCH && k > 0 && plan->blocks[k - 1].first >= last->target; k--)
            b->loop_head = k;
    }
    free(p.value_of);
    free(p.ready);
    return plan;
}

/* ---- Running ---- */

typedef struct {
    double ready;
    uint32_t cause; // The instruction whose latency that is.
} value_time;

typedef struct {
    const pipeline *plan;
    instruction_time *times;
    value_time *values;
    double now, pipe_free[PIPE_COUNT];
    double last_arrival, last_arrival_runs; // Of the load that will come last.
} warp_state;

/* Returns how long the warp waits for it. */
static double issue(warp_state *w, const node *n, uint32_t *cause)
{
    const card *c = &sim_settings.card;
    const machine_instruction *m = &w->plan->f->instructions[n->instruction];
    const instruction_time *t = &w->times[n->instruction];
    value_time input = {0, n->instruction};
    for (size_t k = 0; k < m->input_count; k++)
        input = w->values[n->inputs[k]].ready > input.ready ? w->values[n->inputs[k]] : input;
    if (m->slots == 0 && m->role == ROLE_COMPUTE) {
        w->values[n->value] = input;
        return 0;
    }
    if (m->role == ROLE_BRANCH && m->input_count) // A condition takes long to reach a branch.
        input.ready +=
            c->loop_cycles - c->jump_cycles - 2 * c->instructions[INSTRUCTION_logic].latency;
    double start = MAX(w->now, MAX(input.ready, w->pipe_free[m->pipe])), waited = start - w->now;
    *cause = start == input.ready ? input.cause : n->instruction;
    w->pipe_free[m->pipe] = m->pipe == PIPE_ANY ? 0 : start + t->busy_cycles;
    w->values[n->value] = (value_time){start + t->latency, n->instruction};
    bool holds_warp = m->role != ROLE_COMPUTE && !instruction_is_access(m);
    w->now = start + (holds_warp ? MAX(t->latency, m->slots) : m->slots + t->held_cycles);
    return waited;
}

/* `share` of its runs are like this one. */
static void run_block(warp_state *w, const basic_block *b, double share, double trips)
{
    double runs = w->times[b->first].run_count, entry = w->now;
    double unrolling = w->plan->f->instructions[b->first].unrolling;
    // It hides an earlier load's latency only for as many warps as pass through it.
    double weight = w->last_arrival > entry ? MIN(1, runs / w->last_arrival_runs) : 1;
    for (const node *n = b->nodes; n < b->nodes + b->node_count; n++) {
        uint32_t cause = n->instruction;
        double before = w->now, waited = issue(w, n, &cause);
        double own = share * (w->now - before - waited) / unrolling;
        waited *= share / MIN(unrolling, trips);
        w->times[n->instruction].cycles += own + waited;
        w->times[n->instruction].caused_cycles += own * runs;
        w->times[cause].caused_cycles += waited * runs;
    }
    double unspent = (1 - weight) * (w->now - entry);
    w->now -= unspent;
    for (int pipe = 0; pipe < PIPE_COUNT; pipe++)
        w->pipe_free[pipe] -= unspent;
    for (size_t k = 0; k < b->result_count; k++) {
        value_time *v = &w->values[b->results[k][0]];
        *v = w->values[b->results[k][1]];
        v->ready -= unspent;
        if (v->ready > w->last_arrival) {
            w->last_arrival = v->ready;
            w->last_arrival_runs = runs;
        }
    }
}

/* A loop's first round may wait for what came before it, and its others for the round before. */
void pipeline_run(const pipeline *plan, instruction_time *times)
{
    warp_state w = {plan, times, .values = alloc_zeroed(plan->value_count, sizeof *w.values)};
    double *first_shares = alloc_zeroed(plan->block_count, sizeof *first_shares);
    size_t *loop_ends = alloc_zeroed(plan->block_count, sizeof *loop_ends);
    for (size_t i = 0; i < plan->f->count; i++)
        times[i].cycles = times[i].caused_cycles = 0;
    for (size_t i = 0; i < plan->block_count; i++) { // Inner loops end first.
        const basic_block *last = &plan->blocks[i],
                          *head = &plan->blocks[last->loop_head - (last->loop_head > 0)];
        if (!last->loop_head || !head->first || times[last->first].run_count == 0 ||
            times[head->first].run_count <= times[head->first - 1].run_count)
            continue;
        for (size_t k = last->loop_head - 1; k <= i; k++) {
            first_shares[k] = loop_ends[k]
                                  ? first_shares[k]
                                  : times[head->first - 1].run_count / times[head->first].run_count;
            loop_ends[k] = loop_ends[k] ? loop_ends[k] : i + 1;
        }
    }
    for (size_t i = 0; i < plan->block_count; i++) {
        const basic_block *b = &plan->blocks[i];
        double first_share = loop_ends[i] ? first_shares[i] : 1,
               unrolling = plan->f->instructions[b->first].unrolling;
        if (times[b->first].run_count > 0)
            run_block(&w, b, MIN(1, first_share * unrolling),
                      first_share > 0 ? 1 / first_share : unrolling);
        for (size_t k = b->loop_head - 1; loop_ends[i] == i + 1 && k <= i; k++) {
            const basic_block *again = &plan->blocks[k];
            unrolling = plan->f->instructions[again->first].unrolling;
            if (times[again->first].run_count > 0)
                run_block(&w, again,
                          loop_ends[k] == i + 1 ? MAX(0, 1 - first_shares[k] * unrolling) : 0,
                          unrolling);
        }
    }
    free(w.values);
    free(first_shares);
    free(loop_ends);
}

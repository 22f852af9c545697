/* Orders a function's blocks so that lanes which took different ways meet again at once.
 *
 * The text of PTX will not do: the compiler moves cold blocks to the end. The order made here is a
 * weak topological one (Bourdoncle, 1993): a block comes after all that lead to it, except round a
 * loop, and a loop's blocks stand together. */
#include "sim/decode/decoder.h"

/* Beyond this depth the search would endanger the stack, and the order of the text stands. */
enum { MAX_DEPTH = 20000 };
#define FINISHED UINT32_MAX

typedef struct {
    uint32_t successors[2], successor_count;
    uint32_t visit, rank, loop_end_rank;
} node;

typedef struct {
    node *nodes;
    uint32_t *stack, stack_size;
    uint32_t visit_count, next_rank; // Ranks are given from the last to the first.
    bool too_deep;
} search;

/* Returns the earliest visit that can be reached from the node and is still open. */
static uint32_t visit(search *s, uint32_t index, unsigned depth)
{
    s->too_deep |= depth > MAX_DEPTH || s->visit_count > FINISHED / 1024;
    if (s->too_deep)
        return FINISHED;
    node *n = &s->nodes[index];
    s->stack[s->stack_size++] = index;
    uint32_t earliest = n->visit = ++s->visit_count;
    bool is_in_loop = false;
    for (uint32_t i = 0; i < n->successor_count; i++) {
        uint32_t next = n->successors[i];
        uint32_t reached = s->nodes[next].visit ? s->nodes[next].visit : visit(s, next, depth + 1);
        is_in_loop |= reached <= earliest;
        earliest = reached < earliest ? reached : earliest;
    }
    if (earliest == n->visit) {
        n->visit = FINISHED;
        while (s->stack[--s->stack_size] != index)
            s->nodes[s->stack[s->stack_size]].visit = 0;
        if (is_in_loop)
            n->loop_end_rank = s->next_rank--;
        for (uint32_t i = 0; is_in_loop && i < n->successor_count; i++)
            if (!s->nodes[n->successors[i]].visit)
                visit(s, n->successors[i], depth + 1);
        n->rank = s->next_rank--;
    }
    return earliest;
}

static void link_nodes(const function *f, const uint32_t *node_of, node *nodes)
{
    bool is_reached = true;
    for (size_t i = 0; i < f->op_count; i++) {
        const op *o = &f->ops[i];
        node *n = &nodes[node_of[i]];
        if (o->kind == OP_BRANCH && is_reached) {
            n->successors[n->successor_count++] = node_of[o->branch.target];
            if (o->is_guarded)
                n->successors[n->successor_count++] = node_of[i + 1];
        }
        bool ends_thread = o->kind == OP_RETURN || o->kind == OP_EXIT || o->kind == OP_TRAP;
        is_reached = o->kind == OP_BRANCH || (is_reached && (!ends_thread || o->is_guarded));
    }
}

void rank_ops(function *f, pool *scratch)
{
    // Every label follows a branch, so a block is what lies between two.
    uint32_t *node_of = pool_zeroed(scratch, f->op_count + 1, sizeof *node_of);
    for (size_t i = 0; i < f->op_count; i++)
        node_of[i + 1] = node_of[i] + (f->ops[i].kind == OP_BRANCH);
    uint32_t count = node_of[f->op_count] + 1;
    search s = {.nodes = pool_zeroed(scratch, count, sizeof(node)), .next_rank = 2 * count + 1};
    s.stack = pool_zeroed(scratch, count, sizeof *s.stack);
    link_nodes(f, node_of, s.nodes);
    visit(&s, 0, 0);
    for (uint32_t i = 0; i < count && s.too_deep; i++)
        s.nodes[i].rank = s.nodes[i].loop_end_rank = i;

    for (size_t i = 0; i < f->op_count; i++) {
        op *o = &f->ops[i];
        o->rank = s.nodes[node_of[i]].rank;
        if (o->kind != OP_BRANCH)
            continue;
        o->branch.distance = (int32_t)(o->branch.target - i);
        // Lanes that go round again wait at the loop's end for those still in its body.
        const node *target = &s.nodes[node_of[o->branch.target]];
        o->branch.loops_back = target->rank <= o->rank;
        o->branch.target_rank = o->branch.loops_back ? target->loop_end_rank : target->rank;
    }
}

/* Where a thread can go from an op. */
#include <stdlib.h>

#include "base/alloc.h"
#include "sim/decode/decoder.h"

static size_t successors(const function *f, size_t at, size_t next[2])
{
    const op *o = &f->ops[at];
    bool leaves =
        o->kind == OP_BRANCH || o->kind == OP_RETURN || o->kind == OP_EXIT || o->kind == OP_TRAP;
    size_t count = 0;
    if (o->kind == OP_BRANCH)
        next[count++] = o->branch.target;
    if ((!leaves || o->is_guarded) && at + 1 < f->op_count)
        next[count++] = at + 1;
    return count;
}

/* Marks every op that leads to one that is marked. */
static void spread_back(const function *f, bool *is_marked)
{
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (size_t at = f->op_count, next[2]; at-- > 0;)
            for (size_t i = is_marked[at] ? 0 : successors(f, at, next); i-- > 0;)
                if (is_marked[next[i]])
                    has_grown = is_marked[at] = true;
    }
}

bool function_leads(const function *f, const op *from, const op *to)
{
    bool *is_marked = alloc_zeroed(f->op_count, sizeof *is_marked);
    is_marked[to - f->ops] = true;
    spread_back(f, is_marked);
    bool leads = is_marked[from - f->ops];
    free(is_marked);
    return leads;
}

void mark_past_barriers(function *f, pool *scratch)
{
    if (!f->source->is_kernel)
        return;
    bool *may_wait = pool_zeroed(scratch, f->op_count, sizeof *may_wait);
    for (size_t i = 0; i < f->op_count; i++)
        may_wait[i] = f->ops[i].kind == OP_CALL || f->ops[i].kind == OP_BARRIER ||
                      f->ops[i].kind == OP_CLUSTER_BARRIER;
    spread_back(f, may_wait);
    for (size_t i = 0; i < f->op_count; i++)
        if (f->ops[i].kind == OP_LOAD)
            f->ops[i].memory.is_past_barriers = !may_wait[i];
}

static size_t leader_of(size_t *leaders, size_t at)
{
    while (leaders[at] != at)
        at = leaders[at] = leaders[leaders[at]];
    return at;
}

/* The code is cut at its barriers, and what then hangs together may run at one time. */
void mark_undisturbed(function *f, pool *scratch)
{
    if (!f->source->is_kernel)
        return;
    size_t *leaders = pool_zeroed(scratch, f->op_count, sizeof *leaders);
    bool *writes = pool_zeroed(scratch, f->op_count, sizeof *writes);
    for (size_t at = 0; at < f->op_count; at++)
        leaders[at] = at;
    for (size_t at = 0, next[2]; at < f->op_count; at++) {
        const op *o = &f->ops[at];
        bool cuts = o->kind == OP_BARRIER && o->barrier.is_plain && !o->is_guarded;
        for (size_t i = cuts ? 0 : successors(f, at, next); i-- > 0;)
            if (f->ops[next[i]].kind != OP_RETURN || f->ops[next[i]].is_guarded)
                leaders[leader_of(leaders, next[i])] = leader_of(leaders, at);
    }
    for (size_t at = 0; at < f->op_count; at++) {
        const op *o = &f->ops[at];
        bool changes_memory = o->kind == OP_STORE || o->kind == OP_ATOMIC;
        writes[leader_of(leaders, at)] |=
            o->kind == OP_CALL || (changes_memory && (o->memory.space == SPACE_SHARED ||
                                                      o->memory.space == SPACE_GENERIC));
    }
    for (size_t at = 0; at < f->op_count; at++)
        if (f->ops[at].kind == OP_LOAD)
            f->ops[at].memory.is_undisturbed = !writes[leader_of(leaders, at)];
}

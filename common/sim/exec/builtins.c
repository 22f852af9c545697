/* The functions that the driver gives to device code: printf, assert, malloc and free. */
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/exec/executor.h"

enum { MAX_WORDS = 16, PRINTED_LIMIT_BYTES = 8 << 20 };

static uint64_t run_printf(calling_thread t, const uint64_t *arguments)
{
    // A card's buffer is finite too, and an endless kernel must not fill the host's memory.
    text *printed = t.warp->block->launch->request.printed;
    if (printed->length > PRINTED_LIMIT_BYTES)
        return 0;
    return (uint64_t)device_printf(t, arguments[0], arguments[1], printed);
}

static uint64_t run_assert(calling_thread t, const uint64_t *arguments)
{
    const block *b = t.warp->block;
    const launch *l = b->launch;
    text condition = {0}, file = {0}, caller = {0};
    device_string(t, arguments[0], SIZE_MAX, &condition);
    device_string(t, arguments[1], SIZE_MAX, &file);
    device_string(t, arguments[3], SIZE_MAX, &caller);
    uint32_t thread = warp_thread(t.warp, t.lane);
    raise_fault((fault){FAULT_ASSERTION, t.warp, t.path->frame, t.path->next, t.lane,
                        .words = text_string(&condition)},
                OUTCOME_ASSERTION);
    fprintf(stderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
            text_string(&file), (unsigned)arguments[2], text_string(&caller), b->index[0],
            b->index[1], b->index[2], l->thread_index[0][thread], l->thread_index[1][thread],
            l->thread_index[2][thread], text_string(&condition));
    text_free(&condition);
    text_free(&file);
    text_free(&caller);
    return 0;
}

uint64_t builtin_malloc(calling_thread t, const uint64_t *arguments)
{
    launch *l = t.warp->block->launch;
    heap *h = l->request.heap;
    size_t size_bytes = arguments[0], limit = l->request.heap_limit_bytes;
    allocation *a = NULL;
    if (size_bytes <= limit && size_bytes + h->in_kernel_bytes <= limit)
        a = heap_allocate(h, ALLOCATION_IN_KERNEL, size_bytes ? size_bytes : 1, l->request.by);
    l->has_run_out_of_heap |= !a;
    if (!a)
        return 0;
    a->created_in = t.path->next->site;
    return a->address;
}

uint64_t builtin_free(calling_thread t, const uint64_t *arguments)
{
    const launch_request *request = &t.warp->block->launch->request;
    allocation *a = heap_find(request->heap, arguments[0]);
    if (a && a->is_live && a->kind == ALLOCATION_IN_KERNEL && a->address == arguments[0]) {
        a->freed_in = t.path->next->site;
        NOTIFY(request->observers, freeing, a);
        heap_free(request->heap, a, request->by);
    } else if (arguments[0]) {
        raise_fault((fault){FAULT_BAD_FREE, t.warp, t.path->frame, t.path->next, t.lane,
                            .address = arguments[0]},
                    OUTCOME_ILLEGAL_ADDRESS);
    }
    return 0;
}

static const struct {
    const char *name;
    builtin_function *run;
} builtins[] = {
    {"vprintf", run_printf},
    {"__assertfail", run_assert},
    {"malloc", builtin_malloc},
    {"free", builtin_free},
};

static builtin_function *find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return builtins[i].run;
    return NULL;
}

bool builtin_named(const char *name)
{
    return find(name) || text_starts_with(name, "cuda") || text_starts_with(name, "__cuda");
}

static size_t words_for(byte_range parameter)
{
    return (parameter.size_bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

void builtin_call(warp *w, const path *p, const ptx_function *callee)
{
    const launch *l = w->block->launch;
    if (launch_abandon(l))
        return;
    const call_details *call = &p->next->call;
    builtin_function *run = find(callee->name);
    run = run ? run : l->request.find_builtin(callee->name);
    size_t word_count = 0;
    for (size_t i = 0; i < call->parameter_count; i++)
        word_count += words_for(call->parameters[i]);
    if (!run || word_count > MAX_WORDS) {
        raise_fault((fault){FAULT_UNSUPPORTED, w, p->frame, p->next, lane_first(p->active),
                            .words = callee->name},
                    OUTCOME_UNSUPPORTED);
        return;
    }
    region *locals = &p->frame->locals;
    FOR_EACH_LANE (lane, p->active) {
        uint64_t words[MAX_WORDS] = {0}, *next = words;
        size_t own = lane * p->frame->function->frame_bytes;
        for (size_t i = callee->result_count; i < call->parameter_count; i++) {
            byte_range parameter = call->parameters[i];
            memcpy(next, locals->bytes + own + parameter.offset, parameter.size_bytes);
            next += words_for(parameter);
        }
        uint64_t result = run((calling_thread){w, p, lane}, words);
        if (callee->result_count)
            region_write(locals, own + call->parameters[0].offset, &result,
                         MIN(call->parameters[0].size_bytes, sizeof result));
    }
}

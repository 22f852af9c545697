/* Frames, and the calls, returns and exits that open and close them. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/exec/executor.h"
#include "sim/exec/steps.h"

static frame **spares_of(const launch *l, const function *code)
{
    return &l->spare_frames[code->source - code->module->ptx.functions];
}

static frame *new_frame(const warp *w, function *code)
{
    launch *l = w->block->launch;
    frame *f = alloc_zeroed(1, sizeof *f);
    f->number = l->frame_count;
    *ARRAY_PUSH(l->frames, l->frame_count) = f;
    size_t register_bytes = code->register_bytes + sizeof(lanes);
    size_t local_bytes = WARP_SIZE * code->frame_bytes;
    steps_prepare(code); // A wild pointer can lead to one that no kernel was known to reach.
    f->function = code;
    f->registers = alloc_aligned(SLOT_ALIGNMENT, register_bytes);
    f->locals =
        (region){pages_require(local_bytes), pages_require(local_bytes), .size_bytes = local_bytes};
    for (const constant *c = code->constants; c < code->constants + code->constant_count; c++)
        lanes_fill(frame_slot(f, c->at), c->at.width, c->bits);
    frame_fix_values(w, f);
    return f;
}

frame *frame_open(const warp *w, function *code, frame *caller, const op *call, lane_mask active)
{
    const launch *l = w->block->launch;
    frame *f = *spares_of(l, code);
    if (f) {
        *spares_of(l, code) = f->caller;
        if (f->locals.size_bytes)
            memset(f->locals.marks, MARK_NEVER_WRITTEN, f->locals.size_bytes);
        // What a block finds in an unset variable must not depend on which block ran before it.
        if (f->last_block != w->block->position) {
            memset(f->registers, 0, code->variable_bytes);
            memset(f->locals.bytes, 0, f->locals.size_bytes);
        }
    } else {
        f = new_frame(w, code);
    }
    f->last_block = w->block->position;
    f->caller = caller;
    f->call = call;
    f->present = active;
    f->depth = caller ? caller->depth + 1 : 0;
    f->stack_bytes = (caller ? caller->stack_bytes : 0) + code->stack_bytes;
    f->is_traced = false;
    NOTIFY_QUICKLY(l->request.observers, frame_begin, f);
    return f;
}

static void frame_leave(const launch *l, frame *f, lane_mask leaving)
{
    f->present &= ~leaving;
    if (f->present)
        return;
    f->caller = *spares_of(l, f->function);
    *spares_of(l, f->function) = f;
}

void frames_destroy(launch *l)
{
    for (size_t i = 0; i < l->frame_count; i++) {
        region_destroy(&l->frames[i]->locals);
        free(l->frames[i]->registers);
        free(l->frames[i]);
    }
    free(l->frames);
    free(l->spare_frames);
}

/* Copies a callee's results to its caller, or else its arguments from there. */
static void pass_parameters(frame *callee, lane_mask active, bool passes_results)
{
    const ptx_function *source = callee->function->source;
    frame *caller = callee->caller;
    size_t end = passes_results ? source->result_count : source->parameter_count;
    for (size_t i = passes_results ? 0 : source->result_count; i < end; i++) {
        const byte_range *theirs = &callee->call->call.parameters[i];
        FOR_EACH_LANE (lane, active) {
            size_t outer = lane * caller->function->frame_bytes + theirs->offset;
            size_t inner =
                lane * callee->function->frame_bytes + source->parameters[i].frame_offset;
            if (passes_results)
                region_copy(&caller->locals, outer, &callee->locals, inner, theirs->size_bytes);
            else
                region_copy(&callee->locals, inner, &caller->locals, outer, theirs->size_bytes);
        }
    }
}

static bool parameters_match(const call_details *call, const ptx_function *callee)
{
    if (callee->is_kernel || call->parameter_count != callee->parameter_count)
        return false;
    for (size_t i = 0; i < call->parameter_count; i++)
        if (call->parameters[i].size_bytes != callee->parameters[i].size_bytes)
            return false;
    return true;
}

/* Lanes that call another function than the first lane does stay behind, to call it later. */
static uint64_t keep_callers_of_one_function(warp *w, path *p)
{
    slot target = p->next->in[0];
    uint64_t address = frame_get(p->frame, target, lane_first(p->active));
    lane_mask others = 0;
    FOR_EACH_LANE (lane, p->active)
        others |= frame_get(p->frame, target, lane) != address ? lane_bit[lane] : 0;
    if (others) {
        w->paths[w->path_count++] = (path){others, PATH_READY, p->next->rank, p->frame, p->next};
        p->active &= ~others;
    }
    return address;
}

void path_call(warp *w, path *p)
{
    uint64_t address = keep_callers_of_one_function(w, p);
    fault failure = {FAULT_BAD_CALL,    w, p->frame, p->next, lane_first(p->active),
                     .address = address};
    module *m = p->frame->function->module;
    size_t index = address - module_function_address(m, 0);
    const ptx_function *callee = index < m->ptx.function_count ? &m->ptx.functions[index] : NULL;
    if (!callee || !parameters_match(&p->next->call, callee)) {
        raise_fault(failure, OUTCOME_ILLEGAL_ADDRESS);
    } else if (!callee->body) {
        builtin_call(w, p, callee);
        path_advance(p);
    } else if (p->frame->stack_bytes + module_function(m, index)->stack_bytes >
               w->block->launch->request.stack_limit_bytes) {
        failure.kind = FAULT_STACK_OVERFLOW;
        raise_fault(failure, OUTCOME_ILLEGAL_ADDRESS);
    } else {
        function *code = module_function(m, index);
        *p = (path){p->active, PATH_READY, 0, frame_open(w, code, p->frame, p->next, p->active),
                    code->ops};
        pass_parameters(p->frame, p->active, false);
    }
}

void path_return(warp *w, path *p)
{
    frame *callee = p->frame;
    if (!callee->caller) {
        path_exit(w, p);
        return;
    }
    pass_parameters(callee, p->active, true);
    p->frame = callee->caller;
    p->next = callee->call;
    path_advance(p);
    frame_leave(w->block->launch, callee, p->active);
}

void path_exit(warp *w, path *p)
{
    if (!p->active)
        return;
    for (frame *f = p->frame, *caller; f; f = caller) {
        caller = f->caller;
        frame_leave(w->block->launch, f, p->active);
    }
    w->alive &= ~p->active;
    w->block->has_lost_thread = true;
    w->block->live_warps -= !w->alive;
    w->block->launch->has_progressed = true;
    p->active = 0;
}

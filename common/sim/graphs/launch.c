/* Launching a graph issues each of its nodes, after exactly those that its edges name. So the check
 * of order, which finds streams that nothing orders, finds a missing edge in the same way. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sim/graphs/graphs.h"
#include "sim/streams/schedule.h"

/* What a conditional node runs is not known until it does, so it keeps this many numbers back. */
#define BODY_NUMBERS (1ULL << 32)

typedef struct {
    struct {
        unsigned track;
        uint64_t latest;
    } used[BRANCH_TRACKS];
    size_t used_count;
    uint64_t number; // Of the latest part, inside a conditional node. Otherwise 0.
} launching;

/* A node goes on along a track if it follows all that is there. */
static size_t choose_track(launching *l, const stream_clock *after)
{
    size_t i = 0, limit = l->number ? BODY_TRACKS : BRANCH_TRACKS;
    while (i < l->used_count && l->used[i].latest > after->of[l->used[i].track])
        i++;
    if (i == l->used_count && i > 0)
        timeline_branch(gpu->timeline);
    if (i == limit)
        return (l->number + gpu->work_count) % limit;
    if (i == l->used_count)
        l->used[l->used_count++].track =
            l->number ? TRACKS - BODY_TRACKS + i : device_branch_track(gpu);
    return i;
}

static void issue_operation(launching *l, operation *o, stream_clock *clock)
{
    size_t i = choose_track(l, clock);
    unsigned track = l->used[i].track;
    if (l->number) {
        schedule_run_part(o, (stream_work){track, true, ++l->number, o->what, o->by, WORK_USES},
                          clock);
        clock->of[track] = l->number;
    } else {
        schedule_add(o, track, true, clock);
    }
    l->used[i].latest = clock->of[track];
}

static void issue_new(launching *l, const operation_type *type, const void *arguments,
                      size_t size_bytes, stream_clock *clock)
{
    operation *o = operation_create(type, arguments, size_bytes);
    o->what = o->call = api_name();
    o->by = api_caller();
    issue_operation(l, o, clock);
    operation_release(o);
}

static unsigned *value_of(cudaGraphConditionalHandle condition)
{
    return (unsigned *)(void *)heap_find(gpu->heap, condition)->memory.bytes;
}

static void issue_graph(launching *l, const graph *g, stream_clock *clock);

static void run_bodies(launching *l, const node_work *work, stream_clock *clock)
{
    const unsigned *value = value_of(work->condition);
    size_t chosen = work->conditional_type == cudaGraphCondTypeSwitch ? *value : !*value;
    if (work->conditional_type != cudaGraphCondTypeWhile) {
        if (chosen < work->body_count)
            issue_graph(l, work->bodies[chosen], clock);
        return;
    }
    while (*value && gpu->error == cudaSuccess) {
        uint64_t launch_count = gpu->launch_count;
        issue_graph(l, work->bodies[0], clock);
        if (gpu->launch_count != launch_count || gpu->error != cudaSuccess)
            continue;
        finding_note(api_report(KIND_NO_PROGRESS,
                                "a while node of the graph runs no kernel, so it can never end"),
                     "A kernel in its body must call cudaGraphSetConditional.");
        process_stop(1);
    }
}

typedef struct {
    graph *holder; // A copy of the node, since the executable graph may change before it runs.
    uint64_t number;
    stream_clock after;
} conditional_job;

static cudaError_t run_conditional(const void *arguments)
{
    conditional_job job = *(const conditional_job *)arguments;
    run_bodies(&(launching){.number = job.number}, &job.holder->nodes[0]->work, &job.after);
    graph_destroy(NULL, job.holder, user_object_abandon);
    return cudaSuccess;
}

static void issue_conditional(launching *l, graph_node *n, stream_clock *clock)
{
    static const operation_type type = {cudaGraphNodeTypeConditional, .run = run_conditional};
    graph_node alone = {.work = n->work}, *list = &alone;
    conditional_job job = {graph_copy(NULL, &(graph){.nodes = &list, .node_count = 1}),
                           gpu->work_count + 1, *clock};
    issue_new(l, &type, &job, sizeof job, clock);
    gpu->work_count += BODY_NUMBERS;
    for (int i = TRACKS - BODY_TRACKS; i < TRACKS; i++)
        clock->of[i] = gpu->device_clock.of[i] = gpu->kernel_clock.of[i] = gpu->work_count;
}

static void issue_node(launching *l, graph_node *n, stream_clock *clock)
{
    const node_work *work = &n->work;
    event *e;
    if (work->operation && !n->is_disabled)
        issue_operation(l, work->operation, clock);
    else if (work->type == cudaGraphNodeTypeGraph)
        issue_graph(l, work->bodies[0], clock);
    else if (work->type == cudaGraphNodeTypeConditional && l->number)
        run_bodies(l, work, clock);
    else if (work->type == cudaGraphNodeTypeConditional)
        issue_conditional(l, n, clock);
    else if (work->type == cudaGraphNodeTypeEventRecord &&
             event_find(work->event, &e) == cudaSuccess)
        event_record(e, clock);
    else if (work->type == cudaGraphNodeTypeWaitEvent && event_find(work->event, &e) == cudaSuccess)
        clock_merge(clock, &e->clock);
}

static void issue_graph(launching *l, const graph *g, stream_clock *clock)
{
    graph_node *in_loop, **sorted = graph_sort(g, &in_loop);
    stream_clock start = *clock, *ends = alloc_zeroed(g->node_count + 1, sizeof *ends);
    for (size_t i = 0; i < g->node_count; i++) {
        graph_node *n = sorted[i];
        ends[n->index] = start;
        for (size_t k = 0; k < n->edge_count; k++)
            clock_merge(&ends[n->index], &ends[n->edges[k].from->index]);
        issue_node(l, n, &ends[n->index]);
        clock_merge(clock, &ends[n->index]);
    }
    for (size_t i = 0; i < g->hold_count && !l->number; i++)
        clock_merge(&g->holds[i].object->last_use, clock);
    free(ends);
    free(sorted);
}

static cudaError_t run_first_value(const void *arguments)
{
    const graph_condition *c = arguments;
    *value_of(c->address) = c->first_value;
    return cudaSuccess;
}

static void issue_first_values(launching *l, const graph *g, stream_clock *clock)
{
    static const operation_type type = {cudaGraphNodeTypeMemset, .run = run_first_value};
    for (const graph_condition *c = g->conditions; c < g->conditions + g->condition_count; c++)
        if (c->has_first_value)
            issue_new(l, &type, c, sizeof *c, clock);
    for (size_t i = 0; i < g->node_count; i++)
        for (size_t k = 0; k < g->nodes[i]->work.body_count; k++)
            issue_first_values(l, g->nodes[i]->work.bodies[k], clock);
}

static cudaError_t find_stream(cudaStream_t handle, stream **s)
{
    API_TRY(stream_find(handle, s));
    API_TRY(stream_refuse_capture(*s));
    return capture_check_stream(*s);
}

EXPORTED cudaError_t cudaGraphLaunch(cudaGraphExec_t graphExec, cudaStream_t stream)
{
    API_EXECUTABLE_CALL(graphExec);
    struct stream *s;
    API_TRY(find_stream(stream, &s));
    if (!(x->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) && !gpu->queued_count)
        API_TRY(graph_memory_check_freed(x->graph));
    clock_merge(&x->finished, stream_history(gpu, s));
    launching l = {{{s->track, 0}}, .used_count = 1};
    timeline_launch_graph(gpu->timeline);
    issue_first_values(&l, x->graph, &x->finished);
    issue_graph(&l, x->graph, &x->finished);
    stream_follow(gpu, s, &x->finished);
    if (l.used[0].latest)
        s->latest =
            (stream_work){s->track, false, l.used[0].latest, api_name(), api_caller(), WORK_USES};
    schedule_run(); // As on a card, what goes wrong in a node is not this call's error.
    return cudaSuccess;
}

/* There is nothing to move to the card. */
EXPORTED cudaError_t cudaGraphUpload(cudaGraphExec_t graphExec, cudaStream_t stream)
{
    API_EXECUTABLE_CALL(graphExec);
    struct stream *s;
    return find_stream(stream, &s);
}

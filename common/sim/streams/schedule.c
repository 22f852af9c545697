#include "sim/streams/schedule.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/host/workers.h"
#include "sim/runtime/host_clocks.h"
#include "sim/trace/tracer.h"

enum { STACK_BYTES = 1 << 20 };

/* A kernel is set aside after this many warp instructions of polling, or spins with nothing else
 * going on: a few milliseconds. Its later turns are shorter. */
enum {
    FIRST_TURN = 500000,
    LATER_TURN = 20000,
    FIRST_SPINS = 2500,
    LATER_SPINS = 100,
    IDLE_ROUNDS = 8
};

/* The longest that an issuing thread waits for a host function, and the pauses between turns. */
enum { PATIENCE_US = 100000, SHORTEST_PAUSE_US = 20, LONGEST_PAUSE_US = 1000 };

typedef struct task {
    struct task *next; // In its track.
    operation *operation;
    operation *part; // The one that is running: the same, unless that is made of others.
    uint64_t number;
    unsigned track;
    enum { TASK_QUEUED, TASK_STARTED, TASK_SET_ASIDE, TASK_ENDED } state;
    cudaError_t result;
    running_work order;
    timed_work time; // Of the part.

    // A kernel has a stack of its own, so that it can be left half done.
    void *stack;
    ucontext_t context, caller;
    uint64_t deadline, turn_start;
    unsigned idle_rounds;
    time_t waiting_since;
} task;

static void wake_all(void)
{
    runtime.waiting_count = 0; // Each counts itself again if it must go on waiting.
    pthread_cond_broadcast(&runtime.changed);
}

static void start_thread(bool *exists, void *(*body)(void *))
{
    pthread_t made;
    if (!*exists && pthread_create(&made, NULL, body, NULL) != 0)
        api_unsupported("a thread for work that waits for the host: this machine refused one");
    *exists = true;
    wake_all();
}

static bool is_held_up(const stream_clock *clock)
{
    for (int i = 0; i < TRACKS; i++)
        if (gpu->queues[i].first && gpu->queues[i].first->number <= clock->of[i])
            return true;
    return false;
}

bool schedule_has_done(const stream_clock *clock)
{
    return !gpu->queued_count || !is_held_up(clock);
}

void schedule_stamp(event *e)
{
    e->is_pending = !schedule_has_done(&e->clock);
    gpu->has_pending_events |= e->is_pending;
    if (!e->is_pending)
        e->time_ns = fmax(e->time_ns, timeline_done_ns(gpu->timeline, &e->clock));
}

static void time_issue(task *t)
{
    const operation_type *type = t->part->type;
    t->time = (timed_work){0};
    if (!gpu->timeline)
        return;
    if (type->measure) {
        t->time.transfer = type->measure(t->part->arguments);
        t->time.overhead = overhead_of_transfer(t->time.transfer);
    } else if (type->node_type == cudaGraphNodeTypeKernel) {
        t->time.overhead = overhead_of_launch();
    } else if (type->node_type == cudaGraphNodeTypeHost) {
        t->time.overhead = overhead_of_launch();
        t->time.overhead.engine = ENGINE_HOST;
    }
    timeline_issue(gpu->timeline, &t->time, &t->order.work);
}

static void time_end(task *t)
{
    timeline_end(gpu->timeline, &t->time, &t->order.work);
    if (gpu->tracer)
        tracer_note_time(gpu->tracer, t->order.work.number, t->time.start_ns, t->time.end_ns);
    if (t->time.transfer.size_bytes && t->state != TASK_QUEUED)
        ledger_transfer(&gpu->ledger, t->order.work.by, t->order.work.what, t->time.transfer);
}

void stream_spend_grid(const prediction *p, const nesting *n)
{
    timeline_add(gpu->timeline, &gpu->running->time, piece_of_grid(p), n);
}

bool stream_runs_node(void)
{
    return gpu->running->order.work.is_node;
}

void stream_spend_library(library_work w)
{
    if (!gpu->timeline)
        return;
    piece p = piece_of_library(w);
    timeline_add(gpu->timeline, &gpu->running->time, p, NULL);
    api_spend(COUNTER_PREDICTED_NS, (uint64_t)(overhead_of_launch().alone_ns + p.ns));
}

stream_work schedule_add(operation *o, unsigned track, bool is_node, stream_clock *clock)
{
    task *t = alloc_zeroed(1, sizeof *t);
    enum cudaGraphNodeType type = o->type->node_type;
    work_effect effect = type == cudaGraphNodeTypeMemAlloc  ? WORK_ALLOCATES
                         : type == cudaGraphNodeTypeMemFree ? WORK_FREES
                                                            : WORK_USES;
    stream_work work = {track, is_node, ++gpu->work_count, o->what, o->by, effect};
    t->operation = t->part = operation_share(o);
    t->number = work.number;
    t->track = track;
    t->order.work = work;
    t->order.after = *clock;
    t->order.has_rivals = is_node || gpu->stream_count;
    time_issue(t);
    host_clocks_see(type == cudaGraphNodeTypeKernel);
    task_queue *queue = &gpu->queues[track];
    *(queue->first ? &queue->last->next : &queue->first) = t;
    queue->last = t;
    gpu->queued_count++;
    clock->of[track] = gpu->device_clock.of[track] = work.number;
    if (type == cudaGraphNodeTypeKernel)
        gpu->kernel_clock.of[track] = work.number;
    return work;
}

static void finish(task *t)
{
    time_end(t);
    gpu->queues[t->track].first = t->next;
    gpu->queued_count--;
    operation_release(t->operation);
    free(t);
    if (gpu->has_pending_events) {
        gpu->has_pending_events = false;
        for (event *e = gpu->events; e < gpu->events + gpu->event_count; e++)
            if (e->is_pending)
                schedule_stamp(e);
    }
    if (runtime.has_host_thread || runtime.has_kernel_thread)
        wake_all();
}

/* ---- Kernels that wait ---- */

/* Whether the program can still do something for a kernel that spins. */
static bool can_host_help(task *t)
{
    if (gpu->host_task || !runtime.waiting_count)
        t->waiting_since = time(NULL);
    // A thread that sleeps for ever, as in a pool, must not keep a deadlock from being found.
    uint64_t seconds = sim_settings.host_seconds;
    if (runtime.is_ending || (seconds && (uint64_t)(time(NULL) - t->waiting_since) > seconds))
        return false;
    size_t count = host_thread_count();
    return gpu->host_task || !runtime.waiting_count ||
           count > runtime.waiting_count + runtime.has_host_thread + runtime.has_kernel_thread;
}

static bool should_set_aside(task *t, launch *l, bool is_full)
{
    bool has_finished_block = l->deadline != t->deadline, is_first = !t->order.is_set_aside;
    t->deadline = l->deadline;
    if (has_finished_block || l->executed < t->turn_start)
        t->turn_start = l->executed;
    if (has_finished_block || l->has_progressed || !is_full) {
        l->spin_count = 0;
        t->idle_rounds = 0;
    }
    uint64_t turn = l->executed - t->turn_start;
    if (t->order.polls_host && turn > (is_first ? FIRST_TURN : LATER_TURN))
        return true;
    // It may be counting while it waits for a flag in device memory, which another stream can set.
    if (t->order.has_rivals && turn > l->request.instruction_limit / 8)
        return true;
    return ++t->idle_rounds > (is_first ? IDLE_ROUNDS : 1) &&
           l->spin_count > (is_first ? FIRST_SPINS : LATER_SPINS);
}

static void at_round_end(UNUSED void *state, launch *l, bool is_full)
{
    task *t = gpu->running;
    if (!should_set_aside(t, l, is_full))
        return;
    if (!t->order.is_set_aside)
        t->waiting_since = time(NULL);
    t->order.is_set_aside = true;
    t->state = TASK_SET_ASIDE;
    void *parked = observers_park(&gpu->observers);
    runtime.is_in_kernel = false;
    swapcontext(&t->context, &t->caller);
    runtime.is_in_kernel = true;
    observers_unpark(&gpu->observers, parked);
    if (can_host_help(t)) // Waiting for the host is no endless loop.
        l->deadline = l->executed + l->request.instruction_limit;
    t->deadline = l->deadline;
    t->turn_start = l->executed;
    l->spin_count = 0;
    t->idle_rounds = 0;
}

const observer waiting_kernels = {
    .round_end = at_round_end, .state_bytes = 1, .spans_launches = true};

static void run_operation(void)
{
    task *t = gpu->running;
    t->result = t->operation->type->run(t->operation->arguments);
    t->state = TASK_ENDED;
}

static void give_stack(task *t)
{
    t->stack = runtime.spare_stack;
    runtime.spare_stack = NULL;
    if (!t->stack)
        mprotect(t->stack = pages_require(STACK_BYTES), 1, PROT_NONE);
    getcontext(&t->context);
    t->context.uc_stack = (stack_t){.ss_sp = t->stack, .ss_size = STACK_BYTES};
    t->context.uc_link = &t->caller;
    makecontext(&t->context, run_operation, 0);
}

static void *give_turns(void *unused);

static void note_start(task *t)
{
    if (!t->order.is_set_aside)
        timeline_begin(gpu->timeline, &t->time, &t->order.after);
    if (gpu->tracer)
        tracer_note_work(gpu->tracer, &t->order);
}

static cudaError_t take_turn(task *t)
{
    enum cudaGraphNodeType type = t->operation->type->node_type;
    if (!t->stack && (type == cudaGraphNodeTypeKernel || type == cudaGraphNodeTypeConditional))
        give_stack(t);
    api_state outer = api_swap((api_state){t->part->call, t->part->by, false});
    gpu->running = t;
    t->state = TASK_STARTED;
    order_begin(gpu->order, &t->order);
    note_start(t);
    if (t->stack)
        swapcontext(&t->caller, &t->context);
    else
        run_operation();
    order_end(gpu->order);
    gpu->running = NULL;
    api_swap(outer);

    cudaError_t result = t->result;
    if (t->state == TASK_SET_ASIDE) {
        if (!runtime.has_kernel_thread)
            start_thread(&runtime.has_kernel_thread, give_turns);
        return result;
    }
    if (t->stack) {
        pages_release(runtime.spare_stack, STACK_BYTES);
        runtime.spare_stack = t->stack;
    }
    finish(t);
    return result;
}

void schedule_run_part(operation *o, stream_work work, const stream_clock *after)
{
    task *t = gpu->running;
    order_end(gpu->order);
    time_end(t);
    t->part = o;
    t->order = (running_work){work, *after, .has_rivals = true};
    time_issue(t);
    api_swap((api_state){o->call, o->by, false});
    note_start(t);
    if (gpu->error == cudaSuccess)
        o->type->run(o->arguments);
}

/* ---- The threads ---- */

static void *call_host_functions(void *unused);

static bool is_host_function(const task *t)
{
    return t->operation->type->node_type == cudaGraphNodeTypeHost;
}

static task *oldest_ready(void)
{
    task *oldest = NULL;
    for (int i = 0; i < TRACKS && gpu->queued_count; i++) {
        task *t = gpu->queues[i].first;
        if (t && t->state == TASK_QUEUED && (!oldest || t->number < oldest->number) &&
            !(is_host_function(t) && (gpu->host_task || runtime.is_ending)) &&
            !is_held_up(&t->order.after))
            oldest = t;
    }
    return oldest;
}

/* Stops early after it has started a host function, which is then device::host_task. */
static cudaError_t run_ready(bool *has_called_host)
{
    cudaError_t error = cudaSuccess;
    *has_called_host = false;
    for (task *t; !*has_called_host && (t = oldest_ready());) {
        if (is_host_function(t)) {
            t->state = TASK_STARTED;
            gpu->host_task = t;
            note_start(t);
            *has_called_host = true;
            start_thread(&runtime.has_host_thread, call_host_functions);
        } else if (gpu->error != cudaSuccess) {
            finish(t);
        } else {
            cudaError_t result = take_turn(t);
            error = error == cudaSuccess ? result : error;
        }
    }
    return error;
}

/* For our own threads. */
static void run_all_ready(void)
{
    for (bool has_called_host = true; has_called_host;)
        run_ready(&has_called_host);
    findings_flush();
}

static uint64_t microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static bool is_host_function_asleep(void)
{
    char line[256] = "";
    FILE *file = fopen(phrase_of("/proc/self/task/%d/stat", runtime.calling_thread).words, "re");
    if (!file)
        return false;
    const char *name_end = fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    fclose(file);
    return name_end && name_end[2] == 'S' && runtime.calling_thread;
}

/* Most host functions return at once, and the run is then repeatable. One that sleeps or takes long
 * may be waiting for this thread, and each that takes long makes it less patient. */
static void await_host_function(void)
{
    uint64_t patience = PATIENCE_US >> gpu->slow_function_count, start = microseconds();
    do {
        api_pause(MIN(patience, LONGEST_PAUSE_US));
        if (!gpu->host_task || is_host_function_asleep())
            return;
    } while (microseconds() - start < patience);
    if (PATIENCE_US >> gpu->slow_function_count > SHORTEST_PAUSE_US)
        gpu->slow_function_count += 2;
}

cudaError_t schedule_run(void)
{
    cudaError_t error = cudaSuccess;
    for (bool has_called_host = true; has_called_host;) {
        cudaError_t result = run_ready(&has_called_host);
        error = error == cudaSuccess ? result : error;
        if (has_called_host)
            await_host_function();
    }
    return error;
}

static void *call_host_functions(UNUSED void *unused)
{
    api_thread()->is_in_host_function = true;
    for (;;) {
        task *t;
        {
            API_CALL();
            while (!(t = gpu->host_task))
                api_pause(0);
            // It may tell the program so, in ways that cannot be seen from here.
            device_host_knows(gpu, &t->order.after);
            device_print_output(gpu);
        }
        t->operation->type->run(t->operation->arguments);
        API_CALL();
        gpu->host_task = NULL;
        finish(t);
        run_all_ready();
    }
    return NULL;
}

static void *give_turns(UNUSED void *unused)
{
    API_CALL();
    for (uint64_t pause_us = SHORTEST_PAUSE_US;; api_pause(pause_us)) {
        bool has_any = false;
        for (int i = 0; i < TRACKS; i++) {
            task *t = gpu->queues[i].first;
            if (t && t->state == TASK_SET_ASIDE) {
                has_any = true;
                take_turn(t);
            }
        }
        run_all_ready();
        pause_us = !has_any                ? 0
                   : runtime.waiting_count ? SHORTEST_PAUSE_US
                                           : MIN(pause_us + 1 + pause_us / 8, LONGEST_PAUSE_US);
    }
    return NULL;
}

/* ---- The host's waits ---- */

static void await(const stream_clock *clock)
{
    while (!schedule_has_done(clock)) {
        runtime.waiting_count++;
        api_pause(0);
    }
}

void streams_settle(void)
{
    await(&gpu->device_clock);
}

cudaError_t schedule_wait(const stream_clock *clock)
{
    stream_clock wanted = *clock; // Other threads may go on to change it.
    cudaError_t before = gpu->error;
    if (!device_has_waited_for(gpu, &wanted))
        api_spend(COUNTER_HOST_WAITS, 1);
    await(&wanted);
    device_wait_for(gpu, &wanted);
    return gpu->error == before ? cudaSuccess : api_fail(gpu->error);
}

void schedule_note_attempt(attempt_kind kind, const event *e)
{
    order_note_attempt(gpu->order, (wait_attempt){kind, gpu->work_count, api_name(), api_caller(),
                                                  e ? e->recorded_by : NULL});
}

cudaError_t schedule_query(const stream_clock *clock)
{
    size_t asked = 0;
    for (; asked < NOT_READY_ANSWERS; asked++) {
        clock_merge(&gpu->queried[asked], &gpu->host_clock);
        if (!clock_covers(&gpu->queried[asked], clock))
            break;
    }
    bool is_done = schedule_has_done(clock);
    if (is_done && asked == NOT_READY_ANSWERS)
        return schedule_wait(clock);
    if (asked < NOT_READY_ANSWERS) {
        clock_merge(&gpu->queried[asked], clock);
        schedule_note_attempt(ATTEMPT_QUERY, NULL);
    }
    if (!is_done)
        api_pause(SHORTEST_PAUSE_US); // Or a loop of queries would keep the lock from our threads.
    return cudaErrorNotReady;
}

void streams_end(void)
{
    runtime.is_ending = true;
    for (int i = 0; i < TRACKS; i++) {
        const task *t = gpu->queues[i].first;
        if (t && t->state == TASK_SET_ASIDE) {
            runtime.waiting_count++;
            api_pause(0);
            i = -1;
        }
    }
}

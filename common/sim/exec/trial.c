#include "sim/exec/trial.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/exec/executor.h"
#include "sim/host/workers.h"

/* In warp instructions: about what it costs to begin a trial, and to bring in one more worker. */
enum { LEAST_WORK = 2000, WORK_FOR_WORKER = 2000 };
enum { SHARES_FOR_WORKER = 16, QUEUE_LENGTH = 1 << 15, KERNEL_RECORDS = 61 };
/* A trial has a table with an entry for every allocation. */
enum { MAX_ALLOCATIONS = 1 << 16, MAX_FAILURES = 16 };

typedef struct queued_atomic {
    uint8_t *cell;
    const memory_details *details;
    uint64_t operand;
} queued_atomic;

/* These decide only how fast a launch runs. */
typedef struct {
    const kernel *kernel;
    uint64_t work_for_warp; // In its latest launch; 0 if there was none.
    unsigned failure_count; // In a row.
    unsigned rest_count;    // Launches to go before the next trial.
} kernel_record;

struct trials {
    trial_settings settings;
    kernel_record records[KERNEL_RECORDS];
    claims memory;
    worker *workers;
    uint64_t observers_version; // That the workers' parts are of.

    /* Of the running trial. Workers take its blocks in order, a share at a time. */
    const launch *launch;
    unsigned worker_count;
    uint64_t share;
    _Alignas(64) atomic_bool is_abandoned;
    _Alignas(64) _Atomic uint64_t next_turn;
    atomic_uint progress, waiting_count;
};

trials *trials_create(trial_settings settings)
{
    trials *all = alloc_aligned(_Alignof(trials), sizeof *all);
    all->settings = settings;
    all->workers = alloc_aligned(_Alignof(worker), settings.job_count * sizeof(worker));
    return all;
}

static void drop_parts(trials *all)
{
    for (unsigned i = 0; i < all->settings.job_count; i++)
        observers_destroy(&all->workers[i].parts);
}

void trials_destroy(trials *all)
{
    if (!all)
        return;
    drop_parts(all);
    for (unsigned i = 0; i < all->settings.job_count; i++)
        free(all->workers[i].queue);
    claims_release(&all->memory);
    free(all->workers);
    free(all);
}

/* ---- Atomics ---- */

static void announce(trials *all)
{
    if (all->waiting_count) {
        all->progress++;
        workers_wake(&all->progress);
    }
}

static bool is_foremost(const worker *own)
{
    for (unsigned i = 0; i < own->all->worker_count; i++)
        if (own->all->workers[i].first_turn < own->first_turn)
            return false;
    return true;
}

/* Waits for all earlier blocks, and carries out what is queued. Returns false if it is too late. */
static bool take_turn(worker *own)
{
    trials *all = own->all;
    all->waiting_count++;
    for (unsigned seen; seen = all->progress, !all->is_abandoned && !is_foremost(own);)
        workers_await(&all->progress, seen);
    all->waiting_count--;
    if (all->is_abandoned)
        return false;
    for (const queued_atomic *q = own->queue; q < own->queue + own->queued_count; q++)
        atomic_apply(q->details, SPACE_GLOBAL, q->cell, q->operand);
    own->queued_count = 0;
    return own->has_turn = true;
}

bool worker_defers_atomic(worker *own, const memory_access *a)
{
    if (own->has_turn)
        return false;
    if (!atomic_is_plain_update(a->op) || own->queued_count > QUEUE_LENGTH - WARP_SIZE) {
        if (take_turn(own))
            return false;
        return launch_abandon(a->warp->block->launch);
    }
    if (!own->queue)
        own->queue = alloc_resize(NULL, QUEUE_LENGTH, sizeof *own->queue);
    FOR_EACH_LANE (lane, a->active)
        own->queue[own->queued_count++] =
            (queued_atomic){a->memory->bytes + a->offset[lane], &a->op->memory,
                            frame_get(a->frame, a->op->in[1], lane)};
    return true;
}

/* ---- Workers ---- */

/* A worker shows a turn before it takes it, so that none with a later one thinks itself first. */
static uint64_t take_share(worker *own)
{
    trials *all = own->all;
    own->first_turn = all->next_turn;
    uint64_t first = atomic_fetch_add(&all->next_turn, all->share);
    own->first_turn = first;
    own->has_turn = all->worker_count == 1;
    announce(all);
    return first;
}

static void run_shares(worker *own, launch *l, uint64_t first)
{
    trials *all = own->all;
    for (; first < l->block_count; first = take_share(own)) {
        for (uint64_t turn = first; turn < MIN(first + all->share, l->block_count); turn++) {
            if (!claimer_meet(&own->memory, true) || !launch_run_block(l, turn)) {
                all->is_abandoned = true;
                return;
            }
        }
        if (own->queued_count && !take_turn(own))
            return;
    }
}

static void work(void *state, unsigned number)
{
    trials *all = state;
    worker *own = &all->workers[number];
    uint64_t first = take_share(own);
    own->has_run = first < all->launch->block_count;
    if (own->has_run) {
        fesetenv(FE_DFL_ENV);
        launch_request request = all->launch->request;
        observers_split(request.observers, &own->parts);
        request.observers = &own->parts;
        launch *l = launch_create(&request);
        l->worker = own;
        own->memory =
            claimer_make(&all->memory, l, number, all->worker_count, all->settings.checks_races);
        NOTIFY(&own->parts, launch_begin, l);
        run_shares(own, l, first);
        NOTIFY(&own->parts, launch_end, l);
        own->executed = l->executed;
        own->has_polled = l->has_polled;
        launch_destroy(l);
    }
    own->first_turn = UINT64_MAX;
    announce(all);
}

/* ---- The whole ---- */

static kernel_record *record_of(trials *all, const kernel *k)
{
    kernel_record *r = &all->records[(uintptr_t)k % KERNEL_RECORDS];
    if (r->kernel != k)
        *r = (kernel_record){.kernel = k};
    return r;
}

void trials_note(trials *all, const launch *l)
{
    record_of(all, l->request.kernel)->work_for_warp =
        l->executed / (l->block_count * l->warp_count) + 1;
}

static bool has_lone_blocks(const launch *l)
{
    const launch_request *r = &l->request;
    return l->cluster_size == 1 && !r->is_cooperative && !r->overlap.resident_count &&
           !r->nesting.parent && !r->kernel->launches_kernels;
}

/* Returns 0 for no trial. */
static unsigned choose_worker_count(const trials *all, const launch *l, kernel_record *r)
{
    if (!has_lone_blocks(l) || !observers_can_split(l->request.observers) ||
        l->request.heap->number_count > MAX_ALLOCATIONS)
        return 0;
    if (r->rest_count) {
        r->rest_count--;
        return 0;
    }
    double work = (double)r->work_for_warp * (double)l->block_count * l->warp_count;
    uint64_t count = MIN(all->settings.job_count, l->block_count);
    if (r->work_for_warp && work < (double)count * WORK_FOR_WORKER)
        count = work < LEAST_WORK ? 0 : (uint64_t)(work / WORK_FOR_WORKER);
    return count == 1 && !all->settings.checks_races ? 0 : (unsigned)count;
}

static void begin(trials *all, const launch *l, unsigned worker_count)
{
    if (all->observers_version != l->request.observers->version)
        drop_parts(all);
    all->observers_version = l->request.observers->version;
    all->launch = l;
    all->worker_count = worker_count;
    all->share = MAX(1, l->block_count / worker_count / SHARES_FOR_WORKER);
    all->is_abandoned = false;
    all->next_turn = 0;
    claims_begin(&all->memory, &l->request, worker_count);
    for (unsigned i = 0; i < worker_count; i++) {
        worker *own = &all->workers[i];
        own->all = all;
        own->is_abandoned = &all->is_abandoned;
        own->has_run = false;
        own->queued_count = 0;
        own->first_turn = UINT64_MAX;
    }
}

bool trial_run(trials *all, launch *l)
{
    kernel_record *r = record_of(all, l->request.kernel);
    unsigned worker_count = choose_worker_count(all, l, r), used_count = 0;
    if (!worker_count)
        return false;
    begin(all, l, worker_count);
    workers_run(worker_count, work, all);
    bool stands = !all->is_abandoned;
    for (const worker *own = all->workers; own < all->workers + worker_count; own++) {
        used_count += own->has_run;
        if (!stands || !own->has_run)
            continue;
        observers_merge(l->request.observers, &own->parts);
        l->executed += own->executed;
        l->has_polled |= own->has_polled;
    }
    if (!stands)
        claims_undo(&all->memory);
    claims_end(&all->memory);
    if (!stands) {
        claims_release(&all->memory);
        drop_parts(all);
    }
    // One failure may be for a note, which is made only once.
    r->failure_count = stands ? 0 : MIN(r->failure_count + 1, MAX_FAILURES);
    r->rest_count = r->failure_count < 2 ? 0 : 1U << r->failure_count;
    if (all->settings.is_logged)
        fprintf(stderr, "warpup: trial %s on %u threads: %s\n", stands ? "stood" : "abandoned",
                used_count, l->request.kernel->name);
    return stands;
}

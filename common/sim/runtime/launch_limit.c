#include "sim/runtime/launch_limit.h"

#include "sim/checks/limits.h"
#include "sim/runtime/api.h"

/* A lesson's code is stopped at the first limit. Another program is only examined there, and is
 * given PATIENCE times as long unless it is stuck. */
enum { INSTRUCTIONS_FOR_A_LAUNCH = 2000, LEAST_LAUNCH_LIMIT = 20000, PATIENCE = 50 };
/* Buffers that take turns in twos, threes or fours are back in their places after this many. */
enum { LAUNCHES_COMPARED = 12 };

static uint64_t hash_region(uint64_t hash, const region *r)
{
    for (size_t i = 0; i < r->size_bytes; i++)
        hash = (hash ^ r->bytes[i]) * 0x100000001b3;
    return hash;
}

/* Whether the host looks at results, as if waiting for one, while launches change nothing. */
static bool is_stuck(const launch_request *r, bool begins)
{
    device_start_counting(gpu); // A kernel may hand its result over in pinned memory.
    uint64_t hash = hash_region(1, &r->arguments);
    uint64_t fetched_bytes = gpu->ledger.whole_run.total.of[COUNTER_BYTES_TO_HOST];
    bool host_looks = fetched_bytes != gpu->examined.fetched_bytes;
    for (const allocation *a = gpu->heap->first; a; a = a->next) {
        host_looks |= a->kind == ALLOCATION_MANAGED;
        if (a->kind != ALLOCATION_REGISTERED) // Its pages may be guarded.
            hash = hash_region(hash, &a->memory);
    }
    if (begins)
        gpu->examined = (examined_loop){r->by, hash, fetched_bytes};
    return !begins && host_looks && r->by == gpu->examined.by && hash == gpu->examined.hash;
}

static uint64_t first_limit(const launch_request *r)
{
    uint64_t limit = r->instruction_limit / INSTRUCTIONS_FOR_A_LAUNCH;
    return limit > LEAST_LAUNCH_LIMIT ? limit : LEAST_LAUNCH_LIMIT;
}

void limit_launches(const launch_request *r)
{
    uint64_t limit = first_limit(r);
    uint64_t count = (*host_stack_counter(r->by))++, past = count % limit;
    if (!sim_settings.is_strict) // Host code between launches is no endless loop.
        runtime.host_ticks = 0;
    if (count < limit || (past != 0 && past != LAUNCHES_COMPARED))
        return;
    bool is_over = sim_settings.is_strict || count >= PATIENCE * limit;
    if (!is_over && !is_stuck(r, past == 0))
        return;
    finding *f = api_report(KIND_NO_PROGRESS, "the host has launched %s from here %lu times%s",
                            r->kernel->name, count, is_over ? "" : ", and it now changes nothing");
    note_limit(f, LIMIT_INSTRUCTIONS);
    finding_note(f, "Check that the loop round it can end. A flag that a kernel sets must be "
                    "cleared before each round, and copied back after it.");
    process_stop(1);
}

void limit_depth(const launch_request *r)
{
    uint64_t limit = first_limit(r);
    if (r->nesting.depth <= limit)
        return;
    finding *f = finding_open(KIND_NO_PROGRESS, place_in_grid(r, NULL));
    finding_say(f, "%s ends a chain of %lu kernels, each launched by the one before",
                r->kernel->name, limit);
    note_limit(f, LIMIT_INSTRUCTIONS);
    finding_note(f, "Check that the condition round the launch can become false.");
    process_stop(1);
}

/* Prepares a function for timing, the first time that it runs. */
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/report/settings.h"
#include "sim/timing/tally.h"

/* Registers that hold addresses and counts, and so cannot wait for loads. */
enum { BUSY_REGISTERS = 12, LEAST_LOAD_WORDS = 8, USUAL_REGISTERS = 32, USUAL_TRIPS = 8 };

/* Before a launch, each loop is taken to go round a few times. */
static instruction_time *expected_times(const lowered_function *f, bool is_far)
{
    const card *c = &sim_settings.card;
    instruction_time *times = alloc_zeroed(f->count + 1, sizeof *times);
    for (size_t i = 0; i < f->count; i++) {
        const machine_instruction *m = &f->instructions[i];
        bool is_inside = m->space == SPACE_SHARED || m->space == SPACE_CONST;
        double far = is_inside ? 2 * c->shared_latency : c->l2_latency_ns * c->clock_ghz;
        times[i] = (instruction_time){1, m->latency, .busy_cycles = m->cycles};
        if (instruction_is_access(m))
            times[i].latency = (float)(is_far ? far : c->shared_latency);
        for (size_t k = m->target; m->role == ROLE_BRANCH && k <= i; k++)
            times[k].run_count *= m->unrolling * USUAL_TRIPS;
    }
    return times;
}

static void set_clocks(pool *p, timed_function *t, unsigned registers)
{
    const lowered_function *f = &t->lowered;
    instruction_time *near = expected_times(f, false), *far = expected_times(f, true);
    t->pipeline = pipeline_plan(p, f, far,
                                MAX(registers, BUSY_REGISTERS + LEAST_LOAD_WORDS) - BUSY_REGISTERS);
    pipeline_run(t->pipeline, near);
    pipeline_run(t->pipeline, far);
    t->clock_before = pool_zeroed(p, f->count + 2, sizeof *t->clock_before);
    for (size_t i = 0; i < f->count; i++) {
        const machine_instruction *m = &f->instructions[i];
        warp_clock sum = t->clock_before[i];
        t->clock_before[i + 1] =
            (warp_clock){sum.near + near[i].cycles, sum.far + far[i].cycles - near[i].cycles,
                         sum.slots + instruction_share(m) * m->slots};
    }
    free(near);
    free(far);
}

timed_function *store_function(function_store *store, const function *f,
                               const timed_function *kernel)
{
    for (size_t i = 0; i < store->function_count; i++)
        if (store->functions[i]->function == f)
            return store->functions[i];
    pool *p = &store->memory;
    timed_function *t = *POOL_PUSH(p, store->functions, store->function_count) =
        pool_zeroed(p, 1, sizeof *t);
    t->function = f;
    t->lowered = lowering_of(p, f);
    t->assembler_said = kernel ? kernel->assembler_said : assembler_run(p, f);
    t->needs = assembler_needs(t->assembler_said, f);
    t->needs.registers = kernel ? kernel->needs.registers : t->needs.registers;
    set_clocks(p, t, t->needs.registers ? t->needs.registers : USUAL_REGISTERS);
    return t;
}

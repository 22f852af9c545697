/* What the simulator adds for a whole program that is judged as a port: see SIM_ENV_PORT. */
#include <stdatomic.h>
#include <sys/mman.h>

#include "sim/runtime/issue.h"

/* gcc calls this in every basic block that it compiles with -fsanitize-coverage=trace-pc. */
EXPORTED void __sanitizer_cov_trace_pc(void)
{
    if (runtime.host_steps)
        atomic_fetch_add_explicit(runtime.host_steps, 1, memory_order_relaxed);
}

void port_begin(void)
{
    // A child's work is the host's too.
    void *shared = mmap(NULL, sizeof *runtime.host_steps, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        settings_refuse(SIM_ENV_PORT, " needs a page of memory, and there is none");
    runtime.host_steps = shared;
    gpu->heap->fill_word = HEAP_POISON_WORD;
    device_span_begin(gpu, "0:program");
}

void port_end(void)
{
    gpu->ledger.span.total.of[COUNTER_HOST_STEPS] = *runtime.host_steps;
    device_span_end(gpu);
}

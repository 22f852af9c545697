/* The beginning and the end of a simulated process. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sim/host/imports.h"
#include "sim/runtime/host_clocks.h"
#include "sim/runtime/host_mistakes.h"
#include "sim/runtime/issue.h"
#include "sim/trace/tracer.h"

static void conclude(int exit_status)
{
    API_CALL();
    streams_end();
    host_heap_find_damage();
    host_clocks_conclude();
    if (exit_status == 0 && !sim_settings.is_strict)
        findings_excuse();
    // A program that gave up after a mistake had no chance to tidy up.
    if (gpu->error == cudaSuccess && (exit_status == 0 || !findings_count())) {
        device_report_lost_output(gpu);
        leaks_report(gpu->heap, 0, &gpu->reported_leaks);
        if (getpid() == runtime.process) // A child need not free what it inherited.
            host_heap_find_lost(gpu->heap, leaks_report_host_block);
    }
    if (sim_settings.is_port && getpid() == runtime.process)
        port_end();
    int verdict = process_finish(false, exit_status & 0xff);
    if (verdict && !(exit_status & 0xff))
        _exit(verdict);
}

/* The program may free memory in a handler of exit or in a destructor. Which kind runs last depends
 * on whether the simulator came in with dlopen, so the later of these two concludes. */
__attribute__((destructor)) static void at_unload(void)
{
    if (runtime.is_half_ended && !runtime.is_idle_child)
        conclude(runtime.exit_status);
    runtime.is_half_ended = true;
}

static void at_exit(int exit_status, UNUSED void *unused)
{
    runtime.exit_status = exit_status;
    at_unload();
}

/* Only the thread that forked lives on. As with a card, a device that was in use is lost. */
static void in_child(void)
{
    struct runtime fresh = {RUNTIME_LOCKS, .host_steps = runtime.host_steps,
                            .process = runtime.process, .is_idle_child = true};
    memcpy(fresh.program_actions, runtime.program_actions, sizeof fresh.program_actions);
    runtime = fresh;
    if (gpu->work_count || (gpu->heap->last && !gpu->heap->last->is_variable))
        gpu->error = cudaErrorInitializationError;
}

__attribute__((constructor)) static void at_start(void)
{
    runtime.process = getpid();
    gpu = device_create(alloc_zeroed(1, sizeof(heap)), &waiting_kernels);
    if (sim_settings.predicts || host_imports("cudaEventElapsedTime"))
        device_start_predicting(gpu);
    if (sim_settings.trace_path)
        tracer_start(gpu->tracer = observers_add(&gpu->observers, &trace_recorder), gpu->heap);
    // The first printf would make system calls to get a buffer, and no value is followed past one.
    if (sim_settings.watches_unwritten)
        setvbuf(stdout, alloc_zeroed(1, BUFSIZ), isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, BUFSIZ);
    host_stack_prepare();
    host_heap_prepare(&host_heap_reporter);
    signals_install();
    host_clocks_watch();
    pthread_atfork(NULL, NULL, in_child);
    on_exit(at_exit, NULL);
    if (sim_settings.is_port)
        port_begin();
}

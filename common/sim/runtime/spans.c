/* The calls of warpup_sim.h, by which a test driver marks off what it wants judged; and that of
 * warpup_misuse.h. */
#include "base/alloc.h"
#include "sim/checks/values/misuse.h"
#include "sim/runtime/issue.h"

#pragma GCC visibility push(default)
#include "sim/include/warpup_sim.h"
#pragma GCC visibility pop

void warpup_span_begin(const char *name)
{
    API_CALL();
    streams_wait();
    device_span_begin(gpu, name);
}

static void add_data(const void *data, size_t size_bytes, bool is_input)
{
    API_CALL();
    streams_settle();
    uint64_t address = (uintptr_t)data;
    const allocation *a = heap_find(gpu->heap, address);
    if (!gpu->work)
        return;
    if (a && a->is_live && size_bytes <= a->memory.size_bytes - (address - a->address))
        work_add_data(gpu->work, a->memory.bytes + (address - a->address), size_bytes, is_input);
    else if (data && !address_is_simulated(address))
        work_add_data(gpu->work, data, size_bytes, is_input);
}

void warpup_span_input(const void *data, size_t size_bytes)
{
    add_data(data, size_bytes, true);
}

void warpup_span_output(const void *data, size_t size_bytes)
{
    add_data(data, size_bytes, false);
}

void warpup_span_end(int keeps_memory)
{
    API_CALL();
    streams_settle();
    device_report_unsynchronised(gpu);
    if (!keeps_memory && gpu->error == cudaSuccess)
        leaks_report(gpu->heap, gpu->driver.serial_before_span, &gpu->reported_leaks);
    device_span_end(gpu);
}

void warpup_name_buffer(const void *device_data, const char *name)
{
    API_CALL();
    allocation *a = heap_find(gpu->heap, (uintptr_t)device_data);
    if (a && !a->name && a->kind != ALLOCATION_REGISTERED)
        a->name = alloc_string(name);
}

void warpup_excuse_refusals(void)
{
    API_CALL();
    findings_excuse();
}

void warpup_doom_kernels(int dooms)
{
    API_CALL();
    gpu->driver.fails_kernels = dooms;
    if (!dooms && gpu->error == cudaErrorLaunchFailure)
        gpu->error = api_fail(cudaSuccess);
}

void warpup_overlap_blocks(unsigned resident_count, unsigned lag)
{
    API_CALL();
    gpu->driver.overlap = (block_overlap){resident_count, lag};
}

void warpup_spoil_memory(void)
{
    API_CALL();
    gpu->heap->fill_word = HEAP_POISON_WORD;
}

int warpup_kernel_in_flight(void)
{
    API_CALL();
    return !device_has_waited_for(gpu, &gpu->kernel_clock);
}

int warpup_finding_count(void)
{
    API_CALL();
    streams_settle();
    return findings_count();
}

void warpup_report_misuse(warpup_misuse what)
{
    API_CALL();
    if (!sim_settings.checks_only_memory)
        misuse_report(what, host_stack_place(api_caller()));
}

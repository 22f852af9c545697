/* Checks a launch as the driver does, and runs it under the checks. */
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/host/host_objects.h"
#include "sim/runtime/device_runtime.h"
#include "sim/runtime/issue.h"
#include "sim/runtime/launch_limit.h"
#include "sim/runtime/launch_shape.h"

/* The arguments of a launch may themselves launch. */
enum { MAX_NESTED_LAUNCHES = 16 };

typedef struct {
    dim3 grid, block;
    size_t shared_bytes;
    cudaStream_t stream;
    host_stack *by; // By the time of the launch itself, the innermost line is the kernel's.
} configuration;

static _Thread_local struct {
    configuration items[MAX_NESTED_LAUNCHES];
    size_t count;
    host_stack *popped_by;
} pushed;

/* A launch that has been checked, as a stream or a graph keeps it. */
typedef struct {
    const void *stub;
    launch_request request;
    _Alignas(16) uint8_t parameters[];
} kernel_call;

static void apply_settings(launch_request *r)
{
    r->textures = &gpu->textures;
    r->trials = gpu->trials;
    uint64_t limit = sim_settings.instruction_limit;
    // CUB's scans count on the order in which cards start blocks, which is NVIDIA's to count on.
    if (gpu->driver.overlap.resident_count && !host_stack_is_library(r->by))
        r->overlap = gpu->driver.overlap;
    r->instruction_limit = limit && limit < UINT64_MAX / 2 ? limit : UINT64_MAX / 2;
    r->heap_limit_bytes = gpu->limits[cudaLimitMallocHeapSize];
}

static launch_outcome run_grid(launch_request *r)
{
    limit_depth(r);
    // The driver enlarges the stack for what it can foresee, and leaves it so for later kernels.
    gpu->grown_stack_bytes = MAX(gpu->grown_stack_bytes, r->kernel->stack_bytes);
    r->stack_limit_bytes = MAX(gpu->grown_stack_bytes, gpu->limits[cudaLimitStackSize]);
    r->seed = sim_settings.seed * 1000003 + gpu->launch_count++;
    launch_outcome outcome = gpu->driver.fails_kernels ? OUTCOME_TRAP : launch_run(r);
    ledger_collect(&gpu->ledger, r, gpu->costs, gpu->driver.fails_kernels ? NULL : gpu->timing);
    if (gpu->timing && !gpu->driver.fails_kernels)
        stream_spend_grid(&timing_of_latest(gpu->timing)->whole, &r->nesting);
    return outcome;
}

static cudaError_t run(const void *arguments)
{
    static const cudaError_t errors[] = {
        [OUTCOME_COMPLETE] = cudaSuccess,
        [OUTCOME_ILLEGAL_ADDRESS] = cudaErrorIllegalAddress,
        [OUTCOME_MISALIGNED] = cudaErrorMisalignedAddress,
        [OUTCOME_ASSERTION] = cudaErrorAssert,
        [OUTCOME_TRAP] = cudaErrorLaunchFailure,
    };
    const kernel_call *call = arguments;
    launch_request request = call->request, *r = &request;
    r->arguments.bytes = (uint8_t *)call->parameters;
    r->is_node = stream_runs_node();
    apply_settings(r);
    limit_launches(r);
    if (sim_settings.skips_kernels)
        return cudaSuccess;
    if (!gpu->output.length)
        gpu->printing_launch = r->by;
    runtime.is_in_kernel = true;
    launch_outcome outcome = family_run(r, run_grid);
    runtime.is_in_kernel = false;
    if (outcome == OUTCOME_NO_PROGRESS || outcome == OUTCOME_UNSUPPORTED)
        process_stop(outcome == OUTCOME_UNSUPPORTED ? 3 : 1);
    if (outcome != OUTCOME_COMPLETE)
        device_print_output(gpu);
    if (gpu->error == cudaSuccess)
        gpu->error = errors[outcome];
    return cudaSuccess;
}

static void describe(const void *arguments, struct cudaGraphNodeParams *out)
{
    const kernel_call *call = arguments;
    const launch_request *r = &call->request;
    const ptx_function *source = r->kernel->entry->source;
    out->kernel.func = (void *)call->stub;
    out->kernel.gridDim = (dim3){r->grid[0], r->grid[1], r->grid[2]};
    out->kernel.blockDim = (dim3){r->block[0], r->block[1], r->block[2]};
    out->kernel.sharedMemBytes = (unsigned)r->dynamic_bytes;
    out->kernel.kernelParams = alloc_zeroed(source->parameter_count + 1, sizeof(void *));
    for (size_t i = 0; i < source->parameter_count; i++)
        out->kernel.kernelParams[i] =
            (uint8_t *)call->parameters + source->parameters[i].frame_offset;
}

/* The real runtime crashes. */
static cudaError_t refuse_argument(const launch_request *r, size_t number)
{
    finding *f = api_report(KIND_BAD_ARGUMENT, "%s cannot read argument %zu of %s", api_name(),
                            number, r->kernel->name);
    finding_note(finding_about(TOPIC_LAUNCH, f),
                 "Its array holds the address of each argument, of a pointer too: {&d_x, &n}.");
    return api_fail(cudaErrorInvalidValue);
}

static cudaError_t issue(stream *s, const void *stub, const launch_request *r, void **arguments)
{
    static const operation_type type = {cudaGraphNodeTypeKernel, run, .describe = describe};
    const ptx_function *source = r->kernel->entry->source;
    size_t size_bytes = sizeof(kernel_call) + source->parameter_bytes + ARGUMENT_PADDING_BYTES;
    kernel_call *call = alloc_zeroed(1, size_bytes);
    *call = (kernel_call){stub, *r};
    call->request.arguments.size_bytes = source->parameter_bytes;
    cudaError_t error = cudaSuccess;
    for (size_t i = 0; i < source->parameter_count && error == cudaSuccess; i++)
        if (!safe_copy(call->parameters + source->parameters[i].frame_offset, arguments[i],
                       source->parameters[i].size_bytes))
            error = refuse_argument(r, i + 1);
    if (error == cudaSuccess)
        error = stream_issue(s, &type, r->kernel->name, call, size_bytes);
    free(call);
    return error;
}

static cudaError_t apply_attribute(launch_request *r, const cudaLaunchAttribute *a)
{
    switch (a->id) {
    case cudaLaunchAttributeCooperative:
        r->is_cooperative = a->val.cooperative;
        return cudaSuccess;
    case cudaLaunchAttributeClusterDimension:
        memcpy(r->cluster, &a->val.clusterDim, sizeof r->cluster);
        return cudaSuccess;
    case cudaLaunchAttributeDeviceUpdatableKernelNode:
        if (a->val.deviceUpdatableKernelNode.deviceUpdatable)
            api_unsupported("kernel nodes that kernels update");
        return cudaSuccess;
    case cudaLaunchAttributeProgrammaticEvent: // These two are recorded after the launch.
    case cudaLaunchAttributeLaunchCompletionEvent:
    case cudaLaunchAttributeIgnore: // The rest only tune, or let a card start the kernel sooner.
    case cudaLaunchAttributeAccessPolicyWindow:
    case cudaLaunchAttributeClusterSchedulingPolicyPreference:
    case cudaLaunchAttributeProgrammaticStreamSerialization:
    case cudaLaunchAttributePriority:
    case cudaLaunchAttributeMemSyncDomainMap:
    case cudaLaunchAttributeMemSyncDomain:
    case cudaLaunchAttributePreferredClusterDimension:
    case cudaLaunchAttributePreferredSharedMemoryCarveout:
#if CUDART_VERSION >= 13000
    case cudaLaunchAttributeNvlinkUtilCentricScheduling:
#endif
        return cudaSuccess;
    default:
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_LAUNCH,
                                "an attribute that a launch cannot have");
    }
}

static cudaError_t record_events(const cudaLaunchConfig_t *config)
{
    for (unsigned i = 0; i < config->numAttrs; i++) {
        const cudaLaunchAttribute *a = &config->attrs[i];
        if (a->id == cudaLaunchAttributeProgrammaticEvent)
            API_TRY(cudaEventRecord(a->val.programmaticEvent.event, config->stream));
        if (a->id == cudaLaunchAttributeLaunchCompletionEvent)
            API_TRY(cudaEventRecord(a->val.launchCompletionEvent.event, config->stream));
    }
    return cudaSuccess;
}

static cudaError_t launch_kernel(const cudaLaunchConfig_t *config, const void *stub,
                                 void **arguments)
{
    struct stream *s;
    registered_kernel *k;
    API_TRY(stream_find(config->stream, &s));
    API_TRY(registry_kernel(stub, &k));
    launch_request r = {k->prepared,
                        {config->gridDim.x, config->gridDim.y, config->gridDim.z},
                        {config->blockDim.x, config->blockDim.y, config->blockDim.z},
                        config->dynamicSmemBytes,
                        .by = api_caller(),
                        .printed = &gpu->output,
                        .heap = gpu->heap,
                        .observers = &gpu->observers,
                        .find_builtin = device_runtime_find};
    for (unsigned i = 0; i < config->numAttrs; i++)
        API_TRY(apply_attribute(&r, &config->attrs[i]));
    shape_verdict verdict = launch_shape_check(&r, k);
    if (verdict.error != cudaSuccess) {
        launch_shape_explain(api_report(KIND_BAD_LAUNCH, "%s", ""), &r, &verdict);
        stream_spoil_capture(s);
        return api_refuse(verdict.error);
    }
    if (!arguments && r.kernel->entry->source->parameter_count)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_LAUNCH,
                                "no arguments for a kernel that has parameters");
    registry_report_host_writes(r.kernel->name);
    API_TRY(issue(s, stub, &r, arguments));
    stream_keep_attributes(s, config);
    return record_events(config);
}

EXPORTED cudaError_t cudaLaunchKernel(const void *func, dim3 gridDim, dim3 blockDim, void **args,
                                      size_t sharedMem, cudaStream_t stream)
{
    host_stack *by = pushed.popped_by;
    pushed.popped_by = NULL;
    API_DEVICE_CALL();
    api_set_caller(by);
    return launch_kernel(&(cudaLaunchConfig_t){gridDim, blockDim, sharedMem, stream, NULL, 0}, func,
                         args);
}

EXPORTED cudaError_t cudaLaunchCooperativeKernel(const void *func, dim3 gridDim, dim3 blockDim,
                                                 void **args, size_t sharedMem, cudaStream_t stream)
{
    API_DEVICE_CALL();
    cudaLaunchAttribute together = {cudaLaunchAttributeCooperative, .val.cooperative = 1};
    return launch_kernel(&(cudaLaunchConfig_t){gridDim, blockDim, sharedMem, stream, &together, 1},
                         func, args);
}

EXPORTED cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *func,
                                         void **args)
{
    API_DEVICE_CALL();
    if (!config || (config->numAttrs && !config->attrs))
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_LAUNCH,
                                "a null pointer for its configuration or attributes");
    return launch_kernel(config, func, args);
}

EXPORTED unsigned __cudaPushCallConfiguration(dim3 grid, dim3 size, size_t shared_bytes,
                                              cudaStream_t stream)
{
    API_CALL();
    pushed.items[pushed.count++ % MAX_NESTED_LAUNCHES] =
        (configuration){grid, size, shared_bytes, stream, api_caller()};
    return 0;
}

EXPORTED cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *size, size_t *shared_bytes,
                                                cudaStream_t *stream)
{
    API_CALL();
    if (!pushed.count) {
        api_report(KIND_BAD_LAUNCH, "a kernel was called through a pointer, without <<< >>>");
        return api_refuse(cudaErrorMissingConfiguration);
    }
    const configuration *c = &pushed.items[--pushed.count % MAX_NESTED_LAUNCHES];
    *grid = c->grid;
    *size = c->block;
    *shared_bytes = c->shared_bytes;
    *stream = c->stream;
    pushed.popped_by = c->by;
    return cudaSuccess;
}

/* CUDA 13 launches through a handle, for which the stub's own address serves. */
EXPORTED cudaError_t __cudaGetKernel(const void **handle, const void *stub)
{
    *handle = stub;
    return cudaSuccess;
}

EXPORTED_ALIAS(__cudaLaunchKernel, cudaLaunchKernel);

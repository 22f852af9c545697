/* The program's own functions that run in a stream, or when a user object ends. */
#include <stdlib.h>
#include <unistd.h>

#include "sim/streams/capture.h"
#include "sim/streams/schedule.h"

typedef struct {
    cudaHostFn_t function;
    void *data;
    cudaStreamCallback_t callback; // In place of the function.
    cudaStream_t stream;
} host_call;

static cudaError_t status(void)
{
    API_CALL();
    return gpu->error;
}

/* It alone of all operations runs without the lock. */
static cudaError_t run(const void *arguments)
{
    const host_call *call = arguments;
    cudaError_t error = status();
    runtime.calling_thread = gettid();
    if (call->callback)
        call->callback(call->stream, error, call->data);
    else if (error == cudaSuccess)
        call->function(call->data);
    runtime.calling_thread = 0;
    return cudaSuccess;
}

static void describe(const void *arguments, struct cudaGraphNodeParams *out)
{
    const host_call *call = arguments;
    out->host = (struct cudaHostNodeParamsV2){call->function, call->data};
}

static const operation_type host_function = {cudaGraphNodeTypeHost, run, .describe = describe};

static cudaError_t issue(stream *s, host_call call)
{
    if (!call.function && !call.callback)
        return api_bad_argument(cudaErrorInvalidValue, TOPIC_STREAMS, "no function");
    return stream_issue(s, &host_function, "a host function", &call, sizeof call);
}

EXPORTED cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t fn, void *userData)
{
    API_STREAM_CALL(stream);
    return issue(s, (host_call){.function = fn, .data = userData});
}

EXPORTED cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                           void *userData, unsigned flags)
{
    API_STREAM_CALL(stream);
    API_TRY(api_check_flags(flags, 0));
    API_TRY(stream_refuse_capture(s));
    return issue(s, (host_call){NULL, userData, callback, stream});
}

void user_object_abandon(user_object *object)
{
    host_call call = {.function = object->destroy, .data = object->pointer};
    operation *o = operation_create(&host_function, &call, sizeof call);
    o->what = o->call = "a user object's destructor";
    schedule_add(o, device_branch_track(gpu), true, &object->last_use);
    operation_release(o);
    handle_remove(&gpu->graph_handles, object->handle);
    free(object);
}

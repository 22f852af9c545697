/* Many small steps that cannot be fused. */
#include "cuda_check.h"
#include "queued.h"

/* Even, so that a batch ends in the array where it began, and the next can be the same. */
enum { BATCH_SIZE = 20 };

/* Leaves the result in d_now after an even number of steps, and otherwise in d_next. */
static void queue_steps(Step *queue_step, float *d_now, float *d_next, int count, int n,
                        cudaStream_t stream)
{
    for (int step = 0; step < count; step++) {
        queue_step(d_next, d_now, n, stream);
        float *d_old = d_now;
        d_now = d_next;
        d_next = d_old;
    }
}

void spread_heat(Step *queue_step, float *d_heat, float *d_spare, int step_count, int n)
{
    cudaStream_t stream;
    CUDA_CHECK(cudaStreamCreate(&stream));

    cudaGraph_t graph;
    CUDA_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    queue_steps(queue_step, d_heat, d_spare, BATCH_SIZE, n, stream); // Recorded, and not run.
    CUDA_CHECK(cudaStreamEndCapture(stream, &graph));
    cudaGraphExec_t batch;
    CUDA_CHECK(cudaGraphInstantiate(&batch, graph));

    for (int k = 0; k < step_count / BATCH_SIZE; k++)
        CUDA_CHECK(cudaGraphLaunch(batch, stream));
    queue_steps(queue_step, d_heat, d_spare, step_count % BATCH_SIZE, n, stream);
    if (step_count % 2)
        CUDA_CHECK(
            cudaMemcpyAsync(d_heat, d_spare, n * sizeof(float), cudaMemcpyDeviceToDevice, stream));

    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaGraphExecDestroy(batch));
    CUDA_CHECK(cudaGraphDestroy(graph));
    CUDA_CHECK(cudaStreamDestroy(stream));
}

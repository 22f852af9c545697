/* Many small steps that cannot be fused. Read replay-a-graph.md first.
 *
 * TODO: Record a batch of steps once, as a graph, and replay it. */
#include "cuda_check.h"
#include "queued.h"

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

    queue_steps(queue_step, d_heat, d_spare, step_count, n, stream);
    if (step_count % 2)
        CUDA_CHECK(
            cudaMemcpyAsync(d_heat, d_spare, n * sizeof(float), cudaMemcpyDeviceToDevice, stream));

    CUDA_CHECK(cudaStreamSynchronize(stream));
    CUDA_CHECK(cudaStreamDestroy(stream));
}

#include "cuda_check.h"
#include "kit/driver.h"
#include "queued.h"
#include "sim/include/warpup_sim.h"

/* With so many blocks, the time to simulate a job is nowhere near its time on a card. */
enum { BLOCK_COUNT = 4, BLOCK_SIZE = 32 };

static const int *lengths;
static int unit, run_count, call_count;
static double *d_sink;

/* Each round waits for the last, so few instructions take long on a card. */
static __global__ void dawdle(double *sink, int round_count)
{
    double x = threadIdx.x + 1;
    for (int round = 0; round < round_count; round++)
        x = 3 / sqrt(x);
    sink[blockIdx.x * BLOCK_SIZE + threadIdx.x] = x;
}

static void queue_job(cudaStream_t stream)
{
    dawdle<<<BLOCK_COUNT, BLOCK_SIZE, 0, stream>>>(d_sink,
                                                   unit * lengths[min(call_count++, run_count)]);
    CUDA_CHECK(cudaGetLastError());
}

/* The judge cannot know a card's times, so the same runs are timed here as well. */
static void time_each_call(float *times, cudaStream_t stream)
{
    cudaEvent_t start, stop;
    CUDA_CHECK(cudaEventCreate(&start));
    CUDA_CHECK(cudaEventCreate(&stop));
    for (call_count = 0; call_count <= run_count;) {
        float *time = &times[call_count];
        CUDA_CHECK(cudaEventRecord(start, stream));
        queue_job(stream);
        CUDA_CHECK(cudaEventRecord(stop, stream));
        CUDA_CHECK(cudaEventSynchronize(stop));
        CUDA_CHECK(cudaEventElapsedTime(time, start, stop));
    }
    CUDA_CHECK(cudaEventDestroy(start));
    CUDA_CHECK(cudaEventDestroy(stop));
}

void drive(driver *d)
{
    lengths = (const int *)driver_input(d, "lengths", ON_HOST);
    unit = driver_int(d, "unit");
    run_count = driver_int(d, "run_count");
    d_sink =
        (double *)driver_scratch(d, "sink", BLOCK_COUNT * BLOCK_SIZE, sizeof(double), ON_DEVICE);
    cudaStream_t stream; // Events in the default stream do not wait for this one.
    CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));

    call_count = 0;
    driver_begin(d, "call");
    float median = median_ms(queue_job, stream, run_count);
    CUDA_CHECK(cudaStreamSynchronize(stream));
    driver_end(d);

    driver_result(d, "median", &median, 1, sizeof median, ON_HOST);
    driver_result_int(d, "calls", call_count);
    driver_result_int(d, "is_simulated", warpup_span_begin != NULL);
    time_each_call((float *)driver_output(d, "times", run_count + 1, sizeof(float), ON_HOST),
                   stream);
    CUDA_CHECK(cudaStreamDestroy(stream));
}

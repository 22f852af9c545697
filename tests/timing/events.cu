// Prints what events show for some small scenes. events.py judges the figures.
#include <unistd.h>

#include "timed.h"

enum { SIZE_BYTES = 1 << 20, ROUNDS = 1500 };

__global__ void count(float *x, int rounds)
{
    float sum = x[thread_number()];
    for (int round = 0; round < rounds; round++)
        sum = 0.5f * sum + 1;
    x[thread_number()] = sum;
}

__global__ void launch_four(float *x, bool are_side_by_side)
{
    for (int i = 0; i < 4; i++)
        count<<<1, 32, 0, are_side_by_side ? cudaStreamFireAndForget : 0>>>(x + 32 * i, 4 * ROUNDS);
}

static cudaStream_t a, b;
static cudaEvent_t link_event;
static float *d_x;

static void small_grid(cudaStream_t stream, int rounds = 8 * ROUNDS)
{
    count<<<1, 32, 0, stream>>>(d_x + 32 * (stream == b), rounds);
}

// It takes all the shared memory of every processor.
static void full_grid(cudaStream_t stream)
{
    count<<<132, 32, 200 << 10, stream>>>(d_x + 8192 * (stream == b), 2 * ROUNDS);
}

static void time_kernels()
{
    timed("small", [] { small_grid(0); });
    timed("small/in-a-stream", [] { small_grid(a); });
    timed("small/slow-host", [] { usleep(2000), small_grid(0), usleep(2000); });
    timed("small/one-stream", [] { small_grid(a), small_grid(a); });
    timed("small/two-streams", [] { small_grid(a), small_grid(b); });
    timed("small/linked", [] {
        small_grid(a);
        cudaEventRecord(link_event, a);
        cudaStreamWaitEvent(b, link_event);
        small_grid(b);
    });
    timed("small/held-up", [] {
        cudaLaunchHostFunc(
            a, [](void *) { usleep(2000); }, nullptr);
        small_grid(a), small_grid(a);
    });
    timed("small/not-held-up", [] {
        cudaLaunchHostFunc(
            a, [](void *) {}, nullptr);
        small_grid(a), small_grid(a);
    });
    cudaFuncSetAttribute(count, cudaFuncAttributeMaxDynamicSharedMemorySize, 200 << 10);
    timed("full", [] { full_grid(a); });
    timed("full/two-streams", [] { full_grid(a), full_grid(b); });
    timed("children/one-stream", [] { launch_four<<<1, 1>>>(d_x, false); });
    timed("children/side-by-side", [] { launch_four<<<1, 1>>>(d_x, true); });
}

// The card is still busy as the first event is recorded.
static void time_queued_kernel()
{
    cudaEvent_t start, stop;
    float ms;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    small_grid(a);
    cudaEventRecord(start);
    small_grid(a);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    cudaEventElapsedTime(&ms, start, stop);
    printf("small/queued\t%.1f\n", 1000 * ms);
}

static void time_rows()
{
    auto row = [](int length) {
        for (int i = 0; i < length; i++)
            small_grid(a, 0);
    };
    timed("row/24", [&] { row(24); });
    timed("row/5000", [&] { row(5000); });
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal);
    row(24);
    cudaStreamEndCapture(a, &graph);
    cudaGraphInstantiate(&executable, graph);
    timed("row/graph", [&] { cudaGraphLaunch(executable, a); });
    cudaGraphExecDestroy(executable);
    cudaGraphDestroy(graph);
}

static void time_memory()
{
    char *pinned, *d_bytes = zeros<char>(2 * SIZE_BYTES);
    std::vector<char> pageable(SIZE_BYTES);
    cudaMallocHost(&pinned, 2 * SIZE_BYTES);
    memset(pinned, 0, 2 * SIZE_BYTES);
    auto copy = [](void *to, void *from, cudaStream_t stream) {
        cudaMemcpyAsync(to, from, SIZE_BYTES, cudaMemcpyDefault, stream);
    };
    char *second = pinned + SIZE_BYTES, *d_second = d_bytes + SIZE_BYTES;
    timed("up", [&] { copy(d_bytes, pinned, a); });
    timed("up/up", [&] { copy(d_bytes, pinned, a), copy(d_second, second, b); });
    timed("up/down", [&] { copy(d_bytes, pinned, a), copy(second, d_second, b); });
    timed("up/kernel", [&] { copy(d_bytes, pinned, a), small_grid(b); });
    timed("pageable", [&] { copy(d_bytes, pageable.data(), a); });
    timed("pageable/kernel", [&] { copy(d_bytes, pageable.data(), a), small_grid(b); });
    timed("mapped", [&] { count<<<SIZE_BYTES / 1024, 256>>>((float *)pinned, 0); });
    cudaFreeHost(pinned);

    float *managed;
    cudaMallocManaged(&managed, SIZE_BYTES);
    memset(managed, 0, SIZE_BYTES);
    int call_count = 0;
    timed("managed/first", [&] { count<<<1, 32>>>(call_count++ ? managed : d_x, 0); });
    timed("managed/again", [&] { count<<<1, 32>>>(managed, 0); });
    cudaFree(managed);
}

int main()
{
    d_x = zeros<float>(16384);
    cudaStreamCreate(&a);
    cudaStreamCreate(&b);
    cudaEventCreateWithFlags(&link_event, cudaEventDisableTiming);
    time_kernels();
    time_queued_kernel();
    time_rows();
    time_memory();
}

// Three non-blocking streams upload, compute and download through slices of one pinned page,
// ordered by events.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void expect(bool good, int line)
{
    if (!good) {
        printf("wrong at line %d\n", line);
        exit(1);
    }
}
#define EXPECT(condition) expect(condition, __LINE__)
#define CHECK(call) expect((call) == cudaSuccess, __LINE__)
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

constexpr int N = 100;
__global__ void triple(int *v)
{
    v[threadIdx.x] *= 3;
}
static void CUDART_CB count(void *calls)
{
    ++*(int *)calls;
}

int main()
{
    int *pinned, *d, calls = 0;
    cudaStream_t up, work, down;
    cudaEvent_t step, done[2];
    for (cudaStream_t *s : {&up, &work, &down})
        CHECK(cudaStreamCreateWithFlags(s, cudaStreamNonBlocking));
    for (cudaEvent_t *e : {&step, &done[0], &done[1]})
        CHECK(cudaEventCreateWithFlags(e, cudaEventDisableTiming));
    CHECK(cudaMallocHost(&pinned, 2 * N * sizeof(int)));
    CHECK(cudaMalloc(&d, 2 * N * sizeof(int)));
    std::vector<int> got;
    for (int chunk = 0; chunk < 10; chunk++) {
        int half = chunk % 2, *h = pinned + half * N, *dev = d + half * N;
        if (chunk >= 2) {
            if (half)
                CHECK(cudaEventSynchronize(done[half]));
            else
                while (cudaEventQuery(done[half]) == cudaErrorNotReady) {
                }
            got.insert(got.end(), h, h + N);
        }
        if (chunk >= 8)
            continue;
        for (int i = 0; i < N; i++)
            h[i] = chunk * N + i;
        CHECK(cudaMemcpyAsync(dev, h, N * sizeof(int), cudaMemcpyHostToDevice, up));
        EXPECT(h[1] == chunk * N + 1);
        CHECK(cudaEventRecord(step, up));
        CHECK(cudaStreamWaitEvent(work, step));
        triple<<<1, N, 0, work>>>(dev);
        CHECK(cudaEventRecord(step, work));
        CHECK(cudaStreamWaitEvent(down, step));
        CHECK(cudaMemcpyAsync(h, dev, N * sizeof(int), cudaMemcpyDeviceToHost, down));
        CHECK(cudaLaunchHostFunc(down, count, &calls));
        CHECK(cudaEventRecord(done[half], down));
    }
    for (int i = 0; i < 8 * N; i++)
        EXPECT(got[i] == 3 * i);
    for (cudaStream_t s : {up, work, down})
        CHECK(cudaStreamDestroy(s));
    for (cudaEvent_t e : {step, done[0], done[1]})
        CHECK(cudaEventDestroy(e));
    CHECK(cudaFree(d));
    CHECK(cudaFreeHost(pinned));
    printf("%d calls, results %08x\n", calls, hash(got));
    puts("ok");
    return 0;
}

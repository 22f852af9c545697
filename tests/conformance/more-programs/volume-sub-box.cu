// A pitched volume is cleared, receives a smaller box by a 3D copy, is updated by a kernel and
// comes back whole.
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
static unsigned rnd()
{
    static unsigned s = 9173;
    s = s * 1664525u + 1013904223u;
    return s >> 8;
}
template <class T> unsigned hash(const std::vector<T> &v)
{
    unsigned h = 2166136261u;
    for (T x : v)
        h = (h ^ (unsigned)x) * 16777619u;
    return h;
}

constexpr int W = 19, H = 7, D = 5;

__global__ void shade(cudaPitchedPtr p)
{
    short *row = (short *)((char *)p.ptr + (blockIdx.x * p.ysize + threadIdx.y) * p.pitch);
    row[threadIdx.x] += blockIdx.x * 100;
}

int main()
{
    std::vector<short> box(4 * 3 * 2), got(W * H * D), want(W * H * D);
    for (short &x : box)
        x = rnd() % 99;
    cudaPitchedPtr volume;
    cudaExtent whole = make_cudaExtent(W * sizeof(short), H, D);
    CHECK(cudaMalloc3D(&volume, whole));
    CHECK(cudaMemset3D(volume, 0, whole));
    cudaMemcpy3DParms in = {}, out = {};
    in.srcPtr = make_cudaPitchedPtr(box.data(), 4 * sizeof(short), 4, 3);
    in.dstPtr = out.srcPtr = volume;
    in.dstPos = make_cudaPos(15 * sizeof(short), 4, 3);
    in.extent = make_cudaExtent(4 * sizeof(short), 3, 2);
    in.kind = cudaMemcpyHostToDevice;
    CHECK(cudaMemcpy3D(&in));
    shade<<<D, dim3(W, H)>>>(volume);
    out.dstPtr = make_cudaPitchedPtr(got.data(), W * sizeof(short), W, H);
    out.extent = whole;
    out.kind = cudaMemcpyDefault;
    CHECK(cudaMemcpy3DAsync(&out));
    CHECK(cudaStreamSynchronize(0));
    for (int i = 0; i < W * H * D; i++)
        want[i] = i / (W * H) * 100;
    for (int i = 0; i < 24; i++)
        want[((3 + i / 12) * H + 4 + i / 4 % 3) * W + 15 + i % 4] += box[i];
    EXPECT(got == want);
    CHECK(cudaFree(volume.ptr));
    printf("volume %08x\n", hash(got));
    puts("ok");
    return 0;
}

// Loads and stores float4, int2, double2 and uchar4 values, including a reinterpreted array with a
// scalar tail.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <vector>

static void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}
static uint32_t rnd()
{
    static uint32_t s = 66163;
    s = s * 22695477u + 1u;
    return s ^ (s >> 15);
}
template <class T> uint32_t fnv(const std::vector<T> &v)
{
    const unsigned char *p = reinterpret_cast<const unsigned char *>(v.data());
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < v.size() * sizeof(T); ++i)
        h = (h ^ p[i]) * 16777619u;
    return h;
}

__global__ void unpack(const uchar4 *__restrict__ pixels, uchar4 *swapped, int2 *chroma,
                       double2 *scaled, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        uchar4 p = __ldg(&pixels[i]);
        swapped[i] = make_uchar4(p.z, p.y, p.x, 255 - p.w);
        chroma[i] = make_int2(p.x - p.y, p.z - p.y);
        scaled[i] = make_double2(p.x / 255.0, p.w * 0.125);
    }
}

__global__ void shade(float *values, int count, const int2 *chroma, const double2 *scaled)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count / 4) {
        float4 v = reinterpret_cast<float4 *>(values)[i];
        int2 c = chroma[i];
        double2 s = scaled[i];
        reinterpret_cast<float4 *>(values)[i] =
            make_float4(v.w + c.x, v.z - c.y, v.y * float(s.y), v.x + (s.x > 0.5));
    }
    if (i < count % 4)
        values[count - 1 - i] *= 2.0f;
}

template <class T> struct Mirror {
    std::vector<T> host;
    T *dev = nullptr;
    explicit Mirror(size_t n) : host(n)
    {
        check(cudaMalloc(&dev, n * sizeof(T)));
    }
    ~Mirror()
    {
        check(cudaFree(dev));
    }
    void push()
    {
        check(cudaMemcpy(dev, host.data(), host.size() * sizeof(T), cudaMemcpyHostToDevice));
    }
    void pull()
    {
        check(cudaMemcpy(host.data(), dev, host.size() * sizeof(T), cudaMemcpyDeviceToHost));
    }
};

int main()
{
    const int n = 2049, count = 4 * n + 3;
    Mirror<uchar4> pixels(n), swapped(n);
    Mirror<int2> chroma(n);
    Mirror<double2> scaled(n);
    Mirror<float> values(count);
    for (uchar4 &p : pixels.host) {
        uint32_t r = rnd();
        p = make_uchar4(r, r >> 8, r >> 16, r >> 24);
    }
    for (float &v : values.host)
        v = float(rnd() % 1000);
    pixels.push();
    values.push();
    unpack<<<(n + 255) / 256, 256>>>(pixels.dev, swapped.dev, chroma.dev, scaled.dev, n);
    check(cudaGetLastError());
    shade<<<(n + 63) / 64, 64>>>(values.dev, count, chroma.dev, scaled.dev);
    check(cudaGetLastError());
    swapped.pull();
    chroma.pull();
    scaled.pull();
    values.pull();
    printf("uchar4 %08x %d %d\n", fnv(swapped.host), swapped.host[9].x, swapped.host[9].w);
    printf("int2 %08x %d %d\n", fnv(chroma.host), chroma.host[9].x, chroma.host[9].y);
    printf("double2 %08x %.17g %g\n", fnv(scaled.host), scaled.host[9].x, scaled.host[9].y);
    printf("float4 %08x %g %g\n", fnv(values.host), values.host[2], values.host.back());
    return 0;
}

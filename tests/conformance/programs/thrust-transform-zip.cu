// Combines several thrust::device_vectors with transform, zip iterators and transform_reduce.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#define CUDA_CHECK(call)                                                          \
    do {                                                                          \
        cudaError_t err_ = (call);                                                \
        if (err_ != cudaSuccess) {                                                \
            fprintf(stderr, "line %d: %s\n", __LINE__, cudaGetErrorString(err_)); \
            exit(1);                                                              \
        }                                                                         \
    } while (0)

static uint32_t seed = 66221u;
static uint32_t rnd()
{
    seed = seed * 1664525u + 1013904223u;
    return seed ^ (seed >> 16);
}
static uint32_t fnv(const void *data, size_t bytes)
{
    uint32_t h = 2166136261u;
    for (size_t i = 0; i < bytes; i++)
        h = (h ^ ((const unsigned char *)data)[i]) * 16777619u;
    return h;
}

struct Axpy {
    float a;
    __host__ __device__ float operator()(float x, float y) const
    {
        return a * x + y;
    } // small integers: exact
};
struct Score {
    __host__ __device__ int operator()(const thrust::tuple<float, float, int> &t) const
    {
        return (int)thrust::get<0>(t) * (int)thrust::get<1>(t) - thrust::get<2>(t);
    }
};
struct OrderPair {
    template <typename Tuple> __host__ __device__ void operator()(Tuple t) const
    {
        float a = thrust::get<0>(t), b = thrust::get<1>(t);
        thrust::get<0>(t) = a < b ? a : b;
        thrust::get<1>(t) = a < b ? b : a;
    }
};
struct Square {
    __host__ __device__ long long operator()(int v) const
    {
        return (long long)v * v;
    }
};

int main()
{
    const int N = 5000;
    thrust::host_vector<float> hx(N), hy(N);
    for (int i = 0; i < N; i++) {
        hx[i] = (float)((int)(rnd() % 201) - 100);
        hy[i] = (float)((int)(rnd() % 201) - 100);
    }
    thrust::device_vector<float> x = hx, y = hy;
    thrust::device_vector<int> id(N), score(N);
    thrust::sequence(id.begin(), id.end(), 7, 3);
    thrust::transform(x.begin(), x.end(), y.begin(), y.begin(), Axpy{3.0f});
    auto triples = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin(), id.begin()));
    thrust::transform(triples, triples + N, score.begin(), Score());
    auto pairs = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin()));
    thrust::for_each(pairs, pairs + N, OrderPair());
    score[10] = -1;
    long long energy = thrust::transform_reduce(score.begin(), score.end(), Square(), 0LL,
                                                thrust::plus<long long>());
    int best = *thrust::max_element(score.begin(), score.end());
    CUDA_CHECK(cudaDeviceSynchronize());

    hx = x;
    hy = y;
    thrust::host_vector<int> hs = score;
    printf("low %08x high %08x\n", fnv(hx.data(), N * sizeof(float)),
           fnv(hy.data(), N * sizeof(float)));
    printf("score %08x first %d last %d\n", fnv(hs.data(), N * sizeof(int)), (int)score[0],
           (int)score.back());
    printf("energy %lld best %d\n", energy, best);
    return 0;
}

// Pairs of a slow kernel and its fast twin:  slow NAME slow|fast
// The line that a pair's note must point at is marked with its name.
#include <string.h>

enum { N = 1 << 18, ROUNDS = 64 };

__constant__ float weights[32];

__device__ int thread_number()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void copy(float *out, const float *in, int stride)
{
    int i = thread_number();
    float sum = 0;
    for (int k = 0; k < 8; k++)
        sum += in[(k * (N / 8) + i % (N / 8) * stride + i / (N / 8) * 8) % (8 * N)]; // scattered
    out[i] = sum;
}

__global__ void banks(float *out, int stride)
{
    __shared__ float words[2048];
    for (int i = threadIdx.x; i < 2048; i += blockDim.x)
        words[i] = i;
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < ROUNDS; k++)
        sum += words[(threadIdx.x * stride + k) % 2048]; // banks
    out[thread_number()] = sum;
}

__global__ void weigh(float *out, int spread)
{
    float sum = 0;
    for (int k = 0; k < 16; k++)
        sum += weights[(threadIdx.x * spread + k) % 32]; // constant
    out[thread_number()] = sum;
}

__global__ void total(float *out, const float *in, int mask)
{
    int i = thread_number();
    atomicAdd(&out[i & mask], in[i]); // atomics
}

__global__ void total_in_block(float *out, const float *in, int mask)
{
    __shared__ float sums[256];
    sums[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&sums[threadIdx.x & mask], in[thread_number()]); // shared-atomics
    __syncthreads();
    out[thread_number()] = sums[threadIdx.x];
}

// ptxas keeps a smaller array in registers, whatever its indices.
template <bool is_indexed> __global__ void tally(float *out, const float *in)
{
    float counts[16] = {}, least = 1;
    unsigned first = (unsigned)in[thread_number()] + threadIdx.x;
#pragma unroll
    for (int k = 0; k < 32; k++)
        counts[(is_indexed ? first + k : k) % 16] += first; // local
#pragma unroll
    for (int k = 0; k < 16; k++)
        least = fminf(least, counts[k]);
    out[thread_number()] = least;
}

__global__ void uneven(float *out, int shift)
{
    float x = threadIdx.x, y = 1, z = 2, w = 3;
    int rounds = (thread_number() >> shift) % 7 == 0 ? 5 * ROUNDS : 0;
    for (int k = 0; k < rounds; k++)
        x = x * x + 1, y = y * y + 1, z = z * z + 1, w = w * w + 1; // divergent
    out[thread_number()] = fminf(fminf(x, y), fminf(z, fminf(w, 1)));
}

template <class Real> __global__ void damp(float *out, Real factor)
{
    float x = threadIdx.x;
    for (int k = 0; k < ROUNDS; k++)
        x = x * factor + 1; // doubles
    out[thread_number()] = x;
}

__global__ void scale(float *out, const float *in, int n)
{
#pragma unroll 1
    for (int i = thread_number(); i < n; i += gridDim.x * blockDim.x)
        out[i] = 2 * in[i];
}

// Its values all stay alive, unless `keeps` is too few to matter.
template <int keeps> __global__ void hoard(float *out, const float *in, int n)
{
    if (n < 0) {
        float kept[keeps];
#pragma unroll
        for (int k = 0; k < keeps; k++)
            kept[k] = ((volatile float *)in)[k];
#pragma unroll
        for (int k = 0; k < keeps; k++)
            ((volatile float *)out)[k] = kept[k];
    }
#pragma unroll 1
    for (int i = thread_number(); i < n; i += gridDim.x * blockDim.x)
        out[i] = 2 * in[i];
}

int main(int, char **argv)
{
    float *d_in, *d_out;
    cudaMalloc(&d_in, 8 * N * sizeof(float));
    cudaMalloc(&d_out, 8 * N * sizeof(float));
    cudaMemset(d_in, 0, 8 * N * sizeof(float));
    cudaMemset(d_out, 0, 8 * N * sizeof(float));
    bool slow = strcmp(argv[2], "slow") == 0;
    auto is = [&](const char *name) { return strcmp(argv[1], name) == 0; };

    if (is("scattered"))
        copy<<<N / 256, 256>>>(d_out, d_in, slow ? 8 : 1);
    if (is("banks"))
        banks<<<264, 256>>>(d_out, slow ? 32 : 1);
    if (is("constant"))
        weigh<<<264, 256>>>(d_out, slow ? 1 : 0);
    if (is("atomics"))
        total<<<264, 256>>>(d_out, d_in, slow ? 0 : N - 1);
    if (is("shared-atomics"))
        total_in_block<<<528, 256>>>(d_out, d_in, slow ? 0 : 255);
    if (is("local"))
        (slow ? tally<true> : tally<false>)<<<N / 256, 256>>>(d_out, d_in);
    if (is("divergent"))
        uneven<<<N / 256, 256>>>(d_out, slow ? 0 : 5);
    if (is("doubles") && slow)
        damp<<<N / 256, 256>>>(d_out, 0.5);
    if (is("doubles") && !slow)
        damp<<<N / 256, 256>>>(d_out, 0.5f);
    if (is("few-blocks"))
        scale<<<slow ? 2 : N / 256, 256>>>(d_out, d_in, N); // few-blocks
    if (is("small-blocks"))
        scale<<<slow ? N / 8 : N / 256, slow ? 8 : 256>>>(d_out, d_in, N); // small-blocks
    if (is("shared"))
        scale<<<4096, 32 * 2, slow ? 48000 : 0>>>(d_out, d_in, 4 * N); // shared
    if (is("registers"))
        (slow ? hoard<200> : hoard<1>)<<<1056, 256>>>(d_out, d_in, 4 * N); // registers
    for (int i = 0; is("launches") && i < (slow ? 64 : 1); i++)
        scale<<<slow ? 1 : 64, 256>>>(d_out, d_in, slow ? 256 : 64 * 256); // launches
    cudaFree(d_in);
    cudaFree(d_out);
}

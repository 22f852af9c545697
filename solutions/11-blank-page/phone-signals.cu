/* Phones and masts, each in the layout that suits the way in which a tick reads them. */
#include "cuda_check.h"
#include "phone-signals.h"

enum { BLOCK_SIZE = 128 };

struct Network {
    int n;
    // What a tick uses of phone i. Thread i does that, so each field is an array.
    float *d_x, *d_y, *d_quality, *d_signal, *d_charge;
    // What it uses of a mast. That is gathered, so it is all in one load.
    float4 *d_masts;
    // The phones as they came, for the fields that only network_read wants.
    Phone *d_originals;
};

static __device__ float signal_of(Phone phone, Mast mast)
{
    float dx = phone.x - mast.x, dy = phone.y - mast.y;
    float distance = sqrtf(dx * dx + dy * dy);
    float sent = mast.power * (1 + mast.height / 50);
    float arrived = sent / (1 + distance);
    return arrived * phone.antenna;
}

/* The charge that a phone uses in a second. */
static __device__ float drain_at(float signal)
{
    return 0.2f / (1 + signal);
}

static __global__ void split_phones(Network network, const Phone *phones)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= network.n)
        return;
    Phone phone = phones[i];
    network.d_originals[i] = phone;
    network.d_x[i] = phone.x;
    network.d_y[i] = phone.y;
    network.d_quality[i] = phone.antenna;
    network.d_signal[i] = phone.signal;
    network.d_charge[i] = phone.charge;
}

static __global__ void pack_masts(float4 *packed, const Mast *masts, int mast_count)
{
    int m = blockIdx.x * blockDim.x + threadIdx.x;
    if (m < mast_count)
        packed[m] = make_float4(masts[m].x, masts[m].y, masts[m].power, masts[m].height);
}

static __global__ void tick(Network network, const int *serving, float seconds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= network.n)
        return;

    // These two live in registers, where the fields that nobody uses cost nothing.
    Phone phone = {};
    phone.x = network.d_x[i];
    phone.y = network.d_y[i];
    phone.antenna = network.d_quality[i];
    float4 packed = network.d_masts[serving[i]];
    Mast mast = {};
    mast.x = packed.x;
    mast.y = packed.y;
    mast.power = packed.z;
    mast.height = packed.w;

    float signal = signal_of(phone, mast);
    network.d_signal[i] = signal;
    network.d_charge[i] -= seconds * drain_at(signal);
}

static __global__ void join_phones(Phone *phones, Network network)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= network.n)
        return;
    Phone phone = network.d_originals[i];
    phone.signal = network.d_signal[i];
    phone.charge = network.d_charge[i];
    phones[i] = phone;
}

/* At least one, so that a launch for no phones is harmless. */
static int blocks_for(int n)
{
    return n == 0 ? 1 : (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
}

Network *network_create(const Phone *d_phones, int n, const Mast *d_masts, int mast_count)
{
    Network *network = (Network *)malloc(sizeof *network);
    if (!network)
        abort();
    network->n = n;
    CUDA_CHECK(cudaMalloc(&network->d_x, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&network->d_y, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&network->d_quality, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&network->d_signal, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&network->d_charge, n * sizeof(float)));
    CUDA_CHECK(cudaMalloc(&network->d_masts, mast_count * sizeof(float4)));
    CUDA_CHECK(cudaMalloc(&network->d_originals, n * sizeof(Phone)));

    split_phones<<<blocks_for(n), BLOCK_SIZE>>>(*network, d_phones);
    CUDA_CHECK(cudaGetLastError());
    pack_masts<<<blocks_for(mast_count), BLOCK_SIZE>>>(network->d_masts, d_masts, mast_count);
    CUDA_CHECK(cudaGetLastError());
    return network;
}

void network_tick(Network *network, const int *d_serving, float seconds)
{
    tick<<<blocks_for(network->n), BLOCK_SIZE>>>(*network, d_serving, seconds);
    CUDA_CHECK(cudaGetLastError());
}

void network_read(const Network *network, Phone *d_phones)
{
    join_phones<<<blocks_for(network->n), BLOCK_SIZE>>>(d_phones, *network);
    CUDA_CHECK(cudaGetLastError());
}

void network_free(Network *network)
{
    CUDA_CHECK(cudaFree(network->d_x));
    CUDA_CHECK(cudaFree(network->d_y));
    CUDA_CHECK(cudaFree(network->d_quality));
    CUDA_CHECK(cudaFree(network->d_signal));
    CUDA_CHECK(cudaFree(network->d_charge));
    CUDA_CHECK(cudaFree(network->d_masts));
    CUDA_CHECK(cudaFree(network->d_originals));
    free(network);
}

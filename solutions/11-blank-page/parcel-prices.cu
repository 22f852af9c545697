/* The prices of parcels: there and back, with a thread for each parcel. */
#include "cuda_check.h"
#include "parcel-prices.h"

enum { BLOCK_SIZE = 128 };

static __device__ float bulk_of(Parcel p)
{
    return p.length * p.width * p.height / 5000;
}

static __device__ float price_of(Parcel p, const Tariff *tariffs, int zone_count)
{
    int zone = p.zone;
    if (zone >= zone_count)
        zone = zone_count - 1;
    Tariff tariff = tariffs[zone];
    float kilos = fmaxf(p.weight, bulk_of(p));
    return tariff.base + tariff.per_kilo * kilos;
}

static __global__ void find_prices(float *prices, const Parcel *parcels, int n,
                                   const Tariff *tariffs, int zone_count)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        prices[i] = price_of(parcels[i], tariffs, zone_count);
}

/* Returns a copy on the device, which the caller frees. */
static void *upload(const void *array, size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_array, array, size_bytes, cudaMemcpyHostToDevice));
    return d_array;
}

float *parcel_prices(const Parcel *parcels, int n, const Tariff *tariffs, int zone_count)
{
    if (n == 0)
        return NULL; // Before anything is allocated, so there is nothing to free.

    Parcel *d_parcels = (Parcel *)upload(parcels, n * sizeof *parcels);
    Tariff *d_tariffs = (Tariff *)upload(tariffs, zone_count * sizeof *tariffs);
    float *d_prices;
    size_t prices_bytes = n * sizeof *d_prices;
    CUDA_CHECK(cudaMalloc(&d_prices, prices_bytes));

    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    find_prices<<<block_count, BLOCK_SIZE>>>(d_prices, d_parcels, n, d_tariffs, zone_count);
    CUDA_CHECK(cudaGetLastError());

    float *prices = (float *)malloc(prices_bytes);
    if (!prices)
        abort();
    CUDA_CHECK(cudaMemcpy(prices, d_prices, prices_bytes, cudaMemcpyDeviceToHost));

    CUDA_CHECK(cudaFree(d_prices));
    CUDA_CHECK(cudaFree(d_tariffs));
    CUDA_CHECK(cudaFree(d_parcels));
    return prices;
}

/* Random numbers without a state: Philox 2x32 with 10 rounds, by Salmon, Moraes, Dror and Shaw. */
#pragma once
#include <stdint.h>

#ifdef __CUDACC__
#define HOST_DEVICE __host__ __device__
#else
#define HOST_DEVICE
#endif

/* 32 random bits, which depend on the three arguments and on nothing else. */
static inline HOST_DEVICE uint32_t random_bits(uint32_t seed, uint32_t sample, uint32_t step)
{
    uint32_t left = sample, right = step;
    for (int round = 0; round < 10; round++) {
        uint64_t product = (uint64_t)left * 0xD256D193U;
        left = (uint32_t)(product >> 32) ^ seed ^ right;
        right = (uint32_t)product;
        seed += 0x9E3779B9U;
    }
    return left;
}

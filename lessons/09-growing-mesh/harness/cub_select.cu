#include "cub_select.h"

#include <cub/device/device_select.cuh>

#include "cuda_check.h"

struct IsBelow {
    unsigned limit;

    __device__ bool operator()(unsigned word) const
    {
        return word < limit;
    }
};

size_t cub_keep_below(unsigned *d_kept, int *d_kept_count, const unsigned *d_words, int n,
                      unsigned limit, void *d_scratch, size_t scratch_bytes)
{
    CUDA_CHECK(cub::DeviceSelect::If(d_scratch, scratch_bytes, d_words, d_kept, d_kept_count, n,
                                     IsBelow{limit}));
    return scratch_bytes;
}

/* Every CUB call here returns cudaSuccess, and yet nothing is sorted.
 * Read sum-with-cub.md first.
 *
 * Check with:  warpup check 08-reduce-by-key/sum-with-cub
 * CUB takes about 10 seconds to compile, so think before you check. */
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>

#include "contacts.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128 };

/* Two arrays on the device: forces[i] belongs to the body owners[i]. */
typedef struct {
    int *owners;
    Vec3 *forces;
} PushList;

struct AddVectors {
    __host__ __device__ Vec3 operator()(Vec3 a, Vec3 b) const
    {
        return vec3_add(a, b);
    }
};

static void sort_pushes(PushList sorted, const int *d_owners, const Vec3 *d_forces, int push_count,
                        int body_count)
{
    // TODO: This call sorts nothing. Why not?
    // TODO: It also asks for all 32 bits of the keys. How many can be other than zero?
    void *d_scratch = NULL;
    size_t scratch_bytes = 0;
    CUDA_CHECK(cub::DeviceRadixSort::SortPairs(d_scratch, scratch_bytes, d_owners, sorted.owners,
                                               d_forces, sorted.forces, push_count, 0, 32));
}

static void sum_runs(PushList runs, int *d_run_count, PushList sorted, int push_count)
{
    void *d_scratch = NULL;
    size_t scratch_bytes = 0;
    CUDA_CHECK(cub::DeviceReduce::ReduceByKey(d_scratch, scratch_bytes, sorted.owners, runs.owners,
                                              sorted.forces, runs.forces, d_run_count, AddVectors(),
                                              push_count));
    CUDA_CHECK(cudaMalloc(&d_scratch, scratch_bytes));
    CUDA_CHECK(cub::DeviceReduce::ReduceByKey(d_scratch, scratch_bytes, sorted.owners, runs.owners,
                                              sorted.forces, runs.forces, d_run_count, AddVectors(),
                                              push_count));
    CUDA_CHECK(cudaFree(d_scratch));
}

/* Thread r delivers the sum of run r, if there are so many runs. */
__global__ void deliver(Vec3 *totals, PushList runs, const int *run_count)
{
    // TODO: As in the last exercise, except that the number of runs is on the device.
}

static PushList allocate_list(int count)
{
    PushList list;
    CUDA_CHECK(cudaMalloc(&list.owners, count * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&list.forces, count * sizeof(Vec3)));
    return list;
}

static void free_list(PushList list)
{
    CUDA_CHECK(cudaFree(list.forces));
    CUDA_CHECK(cudaFree(list.owners));
}

void sum_pushes_with_cub(Vec3 *d_totals, int body_count, const int *d_owners, const Vec3 *d_forces,
                         int push_count)
{
    // TODO: Remember the bodies that touch nothing.
    if (push_count == 0)
        return;
    PushList sorted = allocate_list(push_count);
    PushList runs = allocate_list(push_count);
    int *d_run_count;
    CUDA_CHECK(cudaMalloc(&d_run_count, sizeof(int)));

    sort_pushes(sorted, d_owners, d_forces, push_count, body_count);
    sum_runs(runs, d_run_count, sorted, push_count);
    // The host never learns the number of runs, but there is at most one for each body.
    int block_count = (body_count + BLOCK_SIZE - 1) / BLOCK_SIZE;
    deliver<<<block_count, BLOCK_SIZE>>>(d_totals, runs, d_run_count);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaFree(d_run_count));
    free_list(runs);
    free_list(sorted);
}

// Expect passed: after the sort, each body finds its run and adds it up backwards.
#include <thrust/device_ptr.h>
#include <thrust/sort.h>

#include "contacts.h"
#include "cuda_check.h"

__global__ void gather(Vec3 *totals, int body_count, const int *owners, const Vec3 *forces,
                       int push_count)
{
    for (int b = blockIdx.x * blockDim.x + threadIdx.x; b < body_count;
         b += gridDim.x * blockDim.x) {
        int low = 0;
        for (int high = push_count; low < high;) {
            int middle = (low + high) / 2;
            if (owners[middle] <= b)
                low = middle + 1;
            else
                high = middle;
        }
        Vec3 sum = {0, 0, 0};
        for (int i = low - 1; i >= 0 && owners[i] == b; i--)
            sum = vec3_add(sum, forces[i]);
        totals[b] = sum;
    }
}

void sum_pushes(Vec3 *d_totals, int body_count, int *d_owners, Vec3 *d_forces, int push_count)
{
    thrust::device_ptr<int> owners(d_owners);
    thrust::stable_sort_by_key(owners, owners + push_count, thrust::device_pointer_cast(d_forces));
    gather<<<8, 64>>>(d_totals, body_count, d_owners, d_forces, push_count);
    CUDA_CHECK(cudaGetLastError());
}

/* Allocating and freeing, by the host's clock. */
#include "host_side.h"

enum { MIB = 1 << 20 };

static double allocation_ns(size_t size_bytes, bool times_free)
{
    return median_of([=] {
        void *d_buffer;
        double making = host_ns([&] { CUDA_CHECK(cudaMalloc(&d_buffer, size_bytes)); });
        double freeing = host_ns([&] { CUDA_CHECK(cudaFree(d_buffer)); });
        return times_free ? freeing : making;
    });
}

static double small_allocation_ns()
{
    void *d_neighbour;
    CUDA_CHECK(cudaMalloc(&d_neighbour, 1024));
    double ns = (allocation_ns(1024, false) + allocation_ns(1024, true)) / 2;
    CUDA_CHECK(cudaFree(d_neighbour));
    return ns;
}

static double pinning_gb_s()
{
    void *pinned;
    double ns = host_ns([&] { CUDA_CHECK(cudaMallocHost(&pinned, 16 * MIB)); });
    CUDA_CHECK(cudaFreeHost(pinned));
    return 16 * MIB / ns;
}

void add_allocations(measurements &all)
{
    all.section("allocations", "The host's clock around cudaMalloc and cudaFree of 4 MiB, around "
                               "either for 1 KiB beside another, and around pinning 16 MiB.");
    all.add("allocation_ns", [] { return allocation_ns(4 * MIB, false); });
    all.add("free_ns", [] { return allocation_ns(4 * MIB, true); });
    all.add("small_allocation_ns", small_allocation_ns);
    all.add("pinning_gb_s", pinning_gb_s);
}

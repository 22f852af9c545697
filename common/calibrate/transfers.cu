/* Copies and fills, and kernels that use the host's memory. */
#include <string.h>

#include <memory>

#include "host_side.h"

enum { MIB = 1 << 20, HOST_BYTES = 16 * MIB, TINY_BYTES = 256 };

namespace
{
struct host_buffers {
    char *pinned;
    std::vector<char> pageable = std::vector<char>(HOST_BYTES, 1);
    cudaStream_t streams[2];

    host_buffers()
    {
        CUDA_CHECK(cudaMallocHost(&pinned, HOST_BYTES));
        memset(pinned, 0, HOST_BYTES);
        for (cudaStream_t &stream : streams)
            CUDA_CHECK(cudaStreamCreate(&stream));
    }
    ~host_buffers()
    {
        CUDA_CHECK(cudaFreeHost(pinned));
        for (cudaStream_t stream : streams)
            CUDA_CHECK(cudaStreamDestroy(stream));
    }
};
} // namespace

static void copy(void *to, const void *from, size_t size_bytes, cudaStream_t stream = 0)
{
    CUDA_CHECK(cudaMemcpyAsync(to, from, size_bytes, cudaMemcpyDefault, stream));
}

template <class Move>
static void add_route(measurements &all, const char *name, const char *method, int large_bytes,
                      Move move)
{
    std::string prefix = name;
    std::replace(prefix.begin(), prefix.end(), '-', '_');
    auto tiny = [=] { move(TINY_BYTES); };
    all.section(name, method);
    all.add(prefix + "_ns", [=] { return event_ns(tiny); });
    all.add(prefix + "_issue_ns", [=] { return issue_ns(tiny); });
    all.add(prefix + "_gap_ns", [=] { return queued_ns(tiny); });
    all.add(prefix + "_gb_s", [=] { return 1 / ns_for_each(large_bytes, move); });
}

static __global__ void read_words(const unsigned *words, long long *cycles)
{
    keep(words[thread_in_grid()], cycles);
}

static double kernel_gb_s(const bench_card &card, void *memory)
{
    return 1 / ns_for_each(2 * MIB, [&](int bytes) {
               read_words<<<bytes / 1024, 256>>>((unsigned *)memory, card.cycles);
           });
}

/* The host writes it, and then a kernel reads it. Returns the time from the first call to the end.
 */
static double first_touch_ns(const bench_card &card, int size_bytes, bool prefetches)
{
    unsigned *words;
    CUDA_CHECK(cudaMallocManaged(&words, size_bytes));
    memset(words, 0, size_bytes);
    double ns = host_ns([&] {
#if CUDART_VERSION >= 13000
        cudaMemLocation card_0 = {cudaMemLocationTypeDevice, 0};
        if (prefetches)
            CUDA_CHECK(cudaMemPrefetchAsync(words, size_bytes, card_0, 0));
#else
        if (prefetches)
            CUDA_CHECK(cudaMemPrefetchAsync(words, size_bytes, 0));
#endif
        read_words<<<size_bytes / 1024, 256>>>(words, card.cycles);
        CUDA_CHECK(cudaDeviceSynchronize());
    });
    CUDA_CHECK(cudaFree(words));
    return ns;
}

static double first_touch_gb_s(const bench_card &card, bool prefetches)
{
    return HOST_BYTES / (first_touch_ns(card, HOST_BYTES + 4096, prefetches) -
                         first_touch_ns(card, 4096, prefetches));
}

void add_transfers(measurements &all, const bench_card &card)
{
    auto host = std::make_shared<host_buffers>();
    char *d_near = (char *)card.memory, *d_far = d_near + MEMORY_BYTES / 2;
    add_route(all, "upload",
              "Copies from pinned memory. A tiny one: between two events, in a row by the host's "
              "clock, and queued. Then the rate of a large one.",
              4 * MIB, [=](int bytes) { copy(d_near, host->pinned, bytes); });
    add_route(all, "download", "Likewise, to pinned memory.", 4 * MIB,
              [=](int bytes) { copy(host->pinned, d_near, bytes); });
    add_route(all, "device-copy", "Likewise, within the card.", 64 * MIB,
              [=](int bytes) { copy(d_far, d_near, bytes); });
    add_route(all, "fill", "Likewise, for cudaMemset.", 64 * MIB,
              [=](int bytes) { CUDA_CHECK(cudaMemsetAsync(d_near, 0, bytes)); });

    all.section("pageable", "The rates of large copies from ordinary memory, and to it.");
    all.add("pageable_upload_gb_s", [=] {
        return 1 / ns_for_each(4 * MIB, [&](int n) { copy(d_near, host->pageable.data(), n); });
    });
    all.add("pageable_download_gb_s", [=] {
        return 1 / ns_for_each(4 * MIB, [&](int n) { copy(host->pageable.data(), d_near, n); });
    });

    all.section("both-ways", "Two streams copy up and down at once: the sum of their rates.");
    all.add("duplex_gb_s", [=] {
        return 2 / ns_for_each(HOST_BYTES / 4, [&](int bytes) {
                   copy(d_near, host->pinned, bytes, host->streams[0]);
                   copy(host->pinned + HOST_BYTES / 2, d_far, bytes, host->streams[1]);
               });
    });

    all.section("mapped-memory", "A kernel reads pinned memory in order, a word to a thread.");
    all.add("mapped_gb_s", [=, &card] { return kernel_gb_s(card, host->pinned); });

    all.section("first-touch", "It reads managed memory that the host wrote: a page, 16 MiB, and "
                               "16 MiB after a prefetch.");
    all.add("page_fault_ns", [&] { return first_touch_ns(card, 4096, false); });
    all.add("migration_gb_s", [&] { return first_touch_gb_s(card, false); });
    all.add("prefetch_gb_s", [&] { return first_touch_gb_s(card, true); });
}

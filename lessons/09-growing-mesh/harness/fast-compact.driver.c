#include "cuda_check.h"
#include "fast_compact.h"
#include "kit/driver.h"
#include "sim/include/warpup_sim.h"

static void overlap_blocks(int resident_count, int lag)
{
    if (warpup_overlap_blocks)
        warpup_overlap_blocks(resident_count, lag);
}

void drive(driver *d)
{
    int n = driver_int(d, "n"), skipped = driver_int(d, "skipped");
    int resident_count = driver_int(d, "resident_count");
    const unsigned *d_words = driver_input(d, "words", ON_DEVICE);
    unsigned *d_kept = driver_output(d, "kept", skipped + n, sizeof *d_kept, ON_DEVICE);
    int *d_kept_count = driver_output(d, "kept_count", 1, sizeof *d_kept_count, ON_DEVICE);
    void *d_scratch = NULL;
    CUDA_CHECK(cudaMalloc(&d_scratch, keep_scratch_bytes(n)));
    if (warpup_name_buffer && d_scratch)
        warpup_name_buffer(d_scratch, "scratch");

    // Waiting costs loads, so the budget on them is for the part in which no block has to wait.
    overlap_blocks(resident_count, driver_int(d, "lag"));
    driver_begin(d, resident_count ? "overlapped call" : "call");
    keep_below(skipped ? d_kept + skipped : d_kept, d_kept_count,
               skipped ? d_words + skipped : d_words, n, (unsigned)driver_int(d, "limit"),
               d_scratch);
    driver_end(d);
    overlap_blocks(0, 0);
    CUDA_CHECK(cudaFree(d_scratch));
}

/* The whole program of lesson 13: runs each of your files, and compares it with the CPU.
 *
 *     measure                 all of them, on little data
 *     measure EXERCISE N      one of them on N elements, as a profiler wants it */
#include <math.h>
#include <string.h>
#include <time.h>

#include "cuda_check.h"
#include "fuse-launches.h"
#include "measuring.h"
#include "overlap-copies.h"
#include "queued.h"
#include "rod.cuh"

enum { STEP_COUNT = 200, SMALL_COUNT = 3000, LARGEST_COUNT = 1 << 26 };

/* The same random floats on both sides. They are freed when it goes out of scope. */
struct Floats {
    float *host, *device;
    size_t count;

    Floats(size_t length, float low, float high) : count(length)
    {
        static unsigned bits = 1;
        host = (float *)malloc(count * sizeof(float));
        if (!host)
            abort();
        for (size_t i = 0; i < count; i++) {
            bits = bits * 1664525 + 1013904223;
            host[i] = low + (high - low) * (float)(bits >> 8) / (1 << 24);
        }
        CUDA_CHECK(cudaMalloc(&device, count * sizeof(float)));
        upload();
    }
    ~Floats()
    {
        CUDA_CHECK(cudaFree(device));
        free(host);
    }
    void upload()
    {
        CUDA_CHECK(cudaMemcpy(device, host, count * sizeof(float), cudaMemcpyHostToDevice));
    }
};

static bool are_close(const float *got, const float *want, size_t count)
{
    size_t right_count = 0;
    for (size_t i = 0; i < count; i++)
        right_count += fabsf(got[i] - want[i]) <= 1e-3f * (1 + fabsf(want[i]));
    return right_count == count;
}

static bool sides_agree(const Floats &f)
{
    float *got = (float *)malloc(f.count * sizeof(float));
    if (!got)
        abort();
    CUDA_CHECK(cudaMemcpy(got, f.device, f.count * sizeof(float), cudaMemcpyDeviceToHost));
    bool agree = are_close(got, f.host, f.count);
    free(got);
    return agree;
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void queue_step(float *d_next, const float *d_now, int n, cudaStream_t stream)
{
    queue_conduction(d_next, d_now, 0.25f, n, stream);
}

static const Floats *timed_from, *timed_to;

static void queue_job(cudaStream_t stream)
{
    queue_step(timed_to->device, timed_from->device, (int)timed_to->count, stream);
}

static bool run_stopwatches(int n)
{
    Floats from(n, 0, 1), to(n, 0, 1);
    timed_from = &from, timed_to = &to;
    for (int call = 1; call <= 2; call++) {
        CUDA_CHECK(cudaDeviceSynchronize());
        double start = now_ms();
        queue_job(0);
        double returned = now_ms();
        CUDA_CHECK(cudaDeviceSynchronize());
        printf("Launch %d, by the host's clock: returned in %.3f ms, done in %.3f ms\n", call,
               returned - start, now_ms() - start);
    }
    float median = median_ms(queue_job, 0, 11);
    printf("By your stopwatch: %.3f ms\n", median);
    return median > 0;
}

static bool run_roofline(int n)
{
    Floats speeds(n, 1, 10), radii(n, 1, 3), areas(n, 0, 0), masses(n, 0, 0), winds(n, 0, 0);
    for (int i = 0; i < n; i++) {
        areas.host[i] = PI * radii.host[i] * radii.host[i];
        masses.host[i] = 4.0f / 3 * areas.host[i] * radii.host[i];
    }
    areas.upload(), masses.upload();
    brake_drops(speeds.device, radii.device, areas.device, masses.device, 0.1f, n);
    brake_drops_on_cpu(speeds.host, radii.host, areas.host, masses.host, 0.1f, n);

    Floats x(n, 0, 10), y(n, 0, 10), waves(3 * WAVE_COUNT, 1, 3);
    find_winds(winds.device, x.device, y.device, (Wave *)waves.device, n);
    find_winds_on_cpu(winds.host, x.host, y.host, (Wave *)waves.host, n);
    return sides_agree(speeds) && sides_agree(winds);
}

static bool run_shuttles(int n)
{
    Floats progress(n, 0, 1), speeds(n, 0, 0.01f);
    Floats routes((size_t)n * STOP_COUNT, 1, 1000); // Stops are only moved, so any bits will do.
    move_shuttles(progress.device, (int *)routes.device, speeds.device, n);
    move_shuttles_on_cpu(progress.host, (int *)routes.host, speeds.host, n);
    return sides_agree(progress) && sides_agree(routes);
}

static bool run_sparks(int n)
{
    Floats heat(n, 1.1f, 2.1f), scratch(n + 1, 0, 1);
    cool_sparks(heat.device, (int *)scratch.device, n);
    cool_sparks_on_cpu(heat.host, n);
    return sides_agree(heat);
}

static bool run_seeds(int n)
{
    Floats seeds(3 * n, 0.5f, 3), records(n, 0, 0), gusts(STEP_COUNT, -4, 6);
    fly_seeds(seeds.device, records.device, gusts.device, STEP_COUNT, n);
    fly_seeds_on_cpu(seeds.host, records.host, gusts.host, STEP_COUNT, n);
    return sides_agree(seeds) && sides_agree(records);
}

static bool run_rod(int n)
{
    Floats heat(n, 1, 100), spare(n, 0, 0);
    spread_heat(queue_step, heat.device, spare.device, STEP_COUNT, n);
    spread_heat_on_cpu(heat.host, spare.host, 0.25f, STEP_COUNT, n);
    return sides_agree(heat);
}

static bool run_filter(int n)
{
    Floats samples(n, -1, 1), levels(n, 0, 0);
    float *pinned;
    CUDA_CHECK(cudaMallocHost(&pinned, 2 * n * sizeof(float)));
    memcpy(pinned, samples.host, n * sizeof(float));
    memset(pinned + n, 0, n * sizeof(float));
    filter_samples(pinned + n, pinned, levels.device, samples.device, n);
    filter_samples_on_cpu(levels.host, samples.host, n);
    bool agree = are_close(pinned + n, levels.host, n);
    CUDA_CHECK(cudaFreeHost(pinned));
    return agree;
}

static bool run_survey(int n)
{
    int side = (int)sqrt(n), cell_count = side * side;
    Floats snow(cell_count, 1, 5), slopes(cell_count, 0, 0), heights(cell_count, 1, 100);
    survey(snow.device, slopes.device, heights.device, side, side);
    survey_on_cpu(snow.host, slopes.host, heights.host, side, side);
    return sides_agree(snow) && sides_agree(slopes);
}

static bool run_carts(int n)
{
    Floats speeds(n, 1, 10);
    float got[STEP_COUNT], want[STEP_COUNT];
    coast(got, speeds.device, STEP_COUNT, n);
    coast_on_cpu(want, speeds.host, STEP_COUNT, n);
    return are_close(got, want, STEP_COUNT) && sides_agree(speeds);
}

static bool run_balloon(int n)
{
    Floats heights(n, 0, 0), times(n, 0, STEP_COUNT - 2);
    Floats lifts(STEP_COUNT, 1, 5), path(STEP_COUNT, 0, 0);
    place_readings(heights.device, path.device, times.device, lifts.host, STEP_COUNT, n);
    place_readings_on_cpu(heights.host, path.host, times.host, lifts.host, STEP_COUNT, n);
    return sides_agree(heights);
}

static const struct {
    const char *name;
    bool (*run)(int n);
} exercises[] = {
    {"time-with-events", run_stopwatches}, {"roofline", run_roofline},
    {"occupancy", run_shuttles},           {"divergence", run_sparks},
    {"fuse-launches", run_seeds},          {"replay-a-graph", run_rod},
    {"overlap-copies", run_filter},        {"nsight-compute", run_survey},
    {"nsight-systems", run_carts},         {"when-not-to-port", run_balloon},
};

int main(int argc, char **argv)
{
    char *rest = NULL;
    long n = argc == 3 ? strtol(argv[2], &rest, 10) : (long)SMALL_COUNT;
    if ((argc != 1 && argc != 3) || (rest && *rest) || n < 1 || n > LARGEST_COUNT) {
        fprintf(stderr, "Usage: measure [EXERCISE N], with N from 1 to %d\n", LARGEST_COUNT);
        return 2;
    }

    int run_count = 0, wrong_count = 0;
    for (const auto &exercise : exercises) {
        if (argc == 3 && strcmp(argv[1], exercise.name) != 0)
            continue;
        bool is_right = exercise.run((int)n);
        printf("%-18s %s\n", exercise.name, is_right ? "ok" : "WRONG");
        run_count++;
        wrong_count += !is_right;
    }
    if (run_count == 0) {
        fprintf(stderr, "This lesson has no exercise called %s\n", argv[1]);
        return 2;
    }
    return wrong_count ? EXIT_FAILURE : EXIT_SUCCESS;
}

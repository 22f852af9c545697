/* A whole program for the lesson: each of your files beside its C original. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "assertions.h"
#include "cuda_check.h"
#include "debugger.h"
#include "fair-tolerance.h"
#include "first-difference.h"
#include "first-nan.h"
#include "fused-multiply-add.h"
#include "order-of-sums.h"
#include "print-one-thread.h"
#include "read-the-evidence.h"
#include "sanitizer.h"
#include "walk-it-back.h"

enum { N = 600, FEW = 6, LONG = 20000 };

/* Both processors can reach these, which saves this file its copies. */
static __managed__ float inputs[LONG], got[N];
static __managed__ int whole_got[N], ahead[FEW];
static __managed__ Sale sales[N];
static __managed__ Rider riders[N];
static float want[N];
static int whole_want[N];

/* Makes each input `least`, plus from 0 to 9 steps. */
static void fill_inputs(float least, float step)
{
    for (int i = 0; i < LONG; i++)
        inputs[i] = least + step * (float)(rand() % 10);
}

static bool floats_agree(float absolute)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    for (int i = 0; i < N; i++)
        if (!(fabsf(got[i] - want[i]) <= absolute + 1e-4f * fabsf(want[i])))
            return false;
    return true;
}

static bool ints_agree(int count)
{
    CUDA_CHECK(cudaDeviceSynchronize());
    return memcmp(whole_got, whole_want, count * sizeof(int)) == 0;
}

static bool try_dry_spells(void)
{
    fill_inputs(0.02f, 0.04f);
    find_dry_spells_on_cpu(whole_want, inputs, N, FEW);
    find_dry_spells<<<2, 128>>>(whole_got, inputs, N, FEW);
    CUDA_CHECK(cudaGetLastError());
    return ints_agree(N);
}

static bool try_lens(void)
{
    const Lens lens = {40, 3, 0.1f, 0.2f};
    for (int i = 0; i < N; i++)
        got[i] = want[i] = 100;
    darken_on_cpu(want, N / FEW, FEW, lens);
    darken(got, N / FEW, FEW, lens);
    return floats_agree(0);
}

static bool try_sales(void)
{
    for (int shop = 0; shop < FEW; shop++)
        ahead[shop] = 120 - 90 * shop;
    for (int i = 0; i < N; i++)
        sales[i] = {rand() % FEW, rand() % MINUTES_IN_DAY, 100 + i};
    add_up_sales_on_cpu(whole_want, ahead, FEW, sales, N);
    add_up_sales(whole_got, ahead, FEW, sales, N);
    return ints_agree(FEW * HOURS);
}

static bool try_ponds(void)
{
    const float rain[FEW] = {1, 0, 2, 30, 1, 0};
    static Pond ponds[N];
    for (int i = 0; i < N; i++) {
        ponds[i] = {2, 0.25f, 40, i / 2 - 1};
        got[i] = want[i] = 8;
    }
    run_ponds_on_cpu(want, ponds, N, rain, FEW);
    run_ponds(got, ponds, N, rain, FEW);
    return floats_agree(1e-3f);
}

static bool try_gaps(void)
{
    for (int i = 0; i < N; i++)
        riders[i] = {60.0f * (float)i, (float)(60 * i + 600 + rand() % N)};
    find_gaps_on_cpu(want, riders, N);
    find_gaps(got, riders, N);
    return floats_agree(0);
}

static bool try_sensors(void)
{
    fill_inputs(1013, 0.1f);
    score_sensors_on_cpu(want, inputs, N, FEW);
    score_sensors(got, inputs, N, FEW);
    return floats_agree(0.01f);
}

static bool try_energy(void)
{
    fill_inputs(1, 1);
    return total_energy(inputs, LONG) == total_energy_on_cpu(inputs, LONG);
}

static bool try_depots(void)
{
    const Spot depots[] = {{0.1f, 0.4f}, {0.4f, 0.1f}, {1.7f, 0.6f}, {0.6f, 1.7f}};
    static Spot houses[N];
    for (int i = 0; i < N; i++)
        houses[i] = {0.1f * (float)(i % 25), 0.1f * (float)(i / 25)};
    choose_depots_on_cpu(whole_want, houses, N, depots, 4);
    choose_depots(whole_got, houses, N, depots, 4);
    return ints_agree(N);
}

static bool try_tolerance(void)
{
    fill_inputs(0.1f, 0.1f);
    float forwards = 0, backwards = 0;
    for (int i = 0; i < N; i++) {
        forwards += inputs[i];
        backwards += inputs[N - 1 - i];
    }
    return sums_agree(backwards, forwards, inputs, N) && !sums_agree(NAN, forwards, inputs, N);
}

static bool try_peaks(void)
{
    fill_inputs(0, 1);
    return count_peaks(inputs, LONG) == count_peaks_on_cpu(inputs, LONG);
}

static bool try_jumps(void)
{
    fill_inputs(5, 0.25f);
    add_best_on_cpu(want, inputs, N, FEW);
    add_best(got, inputs, N, FEW);
    return floats_agree(0);
}

int main(void)
{
    const struct {
        const char *name;
        bool (*agrees)(void);
    } exercises[] = {{"read-the-evidence", try_dry_spells},
                     {"print-one-thread", try_lens},
                     {"assertions", try_sales},
                     {"first-difference", try_ponds},
                     {"walk-it-back", try_gaps},
                     {"first-nan", try_sensors},
                     {"order-of-sums", try_energy},
                     {"fused-multiply-add", try_depots},
                     {"fair-tolerance", try_tolerance},
                     {"sanitizer", try_peaks},
                     {"debugger", try_jumps}};
    int status = EXIT_SUCCESS;
    for (size_t e = 0; e < sizeof exercises / sizeof *exercises; e++) {
        bool agrees = exercises[e].agrees();
        printf("%-19s %s the CPU\n", exercises[e].name, agrees ? "agrees with" : "DIFFERS from");
        if (!agrees)
            status = EXIT_FAILURE;
    }
    return status;
}

/* A whole program for the lesson: each of your nine files beside its C original. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda_check.h"
#include "heated-rooms.h"
#include "long-shadows.h"
#include "next-season.h"
#include "parcel-prices.h"
#include "phone-signals.h"
#include "rough-ground.h"
#include "starlight.h"
#include "stock-ledger.h"
#include "track-speeds.h"

enum { N = 1000, FEW = 20 };

static float between(float low, float high)
{
    return low + (high - low) * (float)(rand() % 10000) / 10000;
}

static void *upload(const void *array, size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    CUDA_CHECK(cudaMemcpy(d_array, array, size_bytes, cudaMemcpyHostToDevice));
    return d_array;
}

/* Room for results. All ones is NaN or -1, so what is never written agrees with nothing. */
static void *blank(size_t size_bytes)
{
    void *d_array;
    CUDA_CHECK(cudaMalloc(&d_array, size_bytes));
    CUDA_CHECK(cudaMemset(d_array, 0xff, size_bytes));
    return d_array;
}

static void download_and_free(void *array, void *d_array, size_t size_bytes)
{
    CUDA_CHECK(cudaMemcpy(array, d_array, size_bytes, cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_array));
}

static bool is_near(float got, float want)
{
    return fabsf(got - want) <= 1e-3f + 1e-4f * fabsf(want);
}

static bool are_near(const float *got, const float *want, int count)
{
    for (int i = 0; i < count; i++)
        if (!is_near(got[i], want[i]))
            return false;
    return true;
}

static bool try_track_speeds(void)
{
    static float track[2 * N], want[N], got[N];
    for (size_t i = 0; i < sizeof track / sizeof *track; i++)
        track[i] = between(0, 100);
    track_speeds_on_cpu(want, track, 0.5f, N);

    float *d_track = (float *)upload(track, sizeof track), *d_speeds = (float *)blank(sizeof got);
    track_speeds(d_speeds, d_track, 0.5f, N);
    download_and_free(got, d_speeds, sizeof got);
    CUDA_CHECK(cudaFree(d_track));
    return are_near(got, want, N);
}

static bool try_parcel_prices(void)
{
    static Parcel parcels[N];
    const Tariff tariffs[] = {{3, 0.5f}, {5, 0.8f}, {9, 2}};
    for (int i = 0; i < N; i++)
        parcels[i] = {between(10, 80), between(10, 60), between(5, 50), between(1, 20), i % 5};

    float *want = parcel_prices_on_cpu(parcels, N, tariffs, 3);
    float *got = parcel_prices(parcels, N, tariffs, 3);
    bool agrees = got && are_near(got, want, N);
    free(got);
    free(want);
    return agrees;
}

static float warmth_shown;

static void add_up_warmth(const Room *rooms, int n)
{
    for (int i = 0; i < n; i++)
        warmth_shown += rooms[i].temperature;
}

static bool try_heated_rooms(void)
{
    static Room want[N], got[N];
    Weather hours[FEW];
    for (int i = 0; i < N; i++)
        want[i] = got[i] = {between(8, 28), 20, between(0.02f, 0.1f), between(0, 2)};
    for (int hour = 0; hour < FEW; hour++)
        hours[hour] = {between(-10, 10), between(0, 12), between(0, 1)};

    heat_rooms_on_cpu(want, N, hours, FEW, add_up_warmth);
    float warmth_wanted = warmth_shown;
    warmth_shown = 0;
    heat_rooms(got, N, hours, FEW, add_up_warmth);
    bool agrees = is_near(warmth_shown, warmth_wanted) &&
                  is_near(forecast(want[0], hours[0], 5), forecast_on_cpu(want[0], hours[0], 5));
    for (int i = 0; i < N; i++)
        agrees &= is_near(got[i].temperature, want[i].temperature);
    return agrees;
}

static bool try_phone_signals(void)
{
    static Phone want[N], got[N];
    static int serving[N];
    Mast masts[FEW];
    for (int i = 0; i < N; i++) {
        want[i] = {between(0, 10), between(0, 10), 0, 100, between(0.5f, 2), 0.25f, 0.5f, 10};
        serving[i] = rand() % FEW;
    }
    for (int m = 0; m < FEW; m++)
        masts[m] = {between(0, 10), between(0, 10), 500, between(10, 40), 30, 0.5f, 0.75f};

    Phone *d_phones = (Phone *)upload(want, sizeof want), *d_after = (Phone *)blank(sizeof got);
    Mast *d_masts = (Mast *)upload(masts, sizeof masts);
    int *d_serving = (int *)upload(serving, sizeof serving);
    Network *network = network_create(d_phones, N, d_masts, FEW);
    network_tick(network, d_serving, 30);
    network_read(network, d_after);
    network_free(network);
    download_and_free(got, d_after, sizeof got);
    CUDA_CHECK(cudaFree(d_serving));
    CUDA_CHECK(cudaFree(d_masts));
    CUDA_CHECK(cudaFree(d_phones));

    network_tick_on_cpu(want, N, masts, serving, 30);
    bool agrees = true;
    for (int i = 0; i < N; i++)
        agrees &= is_near(got[i].signal, want[i].signal) && is_near(got[i].charge, want[i].charge);
    return agrees;
}

static bool try_rough_ground(void)
{
    enum { NX = N / FEW, NY = FEW };
    static float heights[N], want[N], got[N];
    float *height_rows[NY], *want_rows[NY], *got_rows[NY], want_efforts[NY], got_efforts[NY] = {};
    Cell diagonal[NY];
    Route routes[NY];
    for (int i = 0; i < N; i++)
        heights[i] = between(0, 60);
    for (int y = 0; y < NY; y++) {
        height_rows[y] = &heights[y * NX];
        want_rows[y] = &want[y * NX];
        got_rows[y] = &got[y * NX];
        diagonal[y] = {2 * y, y};
        routes[y] = {diagonal, y};
    }

    survey_on_cpu(want_rows, want_efforts, height_rows, NX, NY, routes, NY);
    survey(got_rows, got_efforts, height_rows, NX, NY, routes, NY);
    return are_near(got, want, N) && are_near(got_efforts, want_efforts, NY);
}

static bool try_long_shadows(void)
{
    static Plot plots[N];
    static float want[N + 1], got[N + 1]; // The shade, and then the total.
    for (int i = 0; i < N; i++)
        plots[i] = {between(-5, 5), between(0, 20)};
    cast_shadows_on_cpu(want, want + N, plots, 0.05f, N);

    Plot *d_plots = (Plot *)upload(plots, sizeof plots);
    float *d_shade = (float *)blank(sizeof got);
    cast_shadows(d_shade, d_shade + N, d_plots, 0.05f, N);
    download_and_free(got, d_shade, sizeof got);
    CUDA_CHECK(cudaFree(d_plots));
    return are_near(got, want, N + 1);
}

static bool try_stock_ledger(void)
{
    static Movement movements[N];
    Shelf shelves[FEW];
    Outcome want[FEW], got[FEW];
    for (int s = 0; s < FEW; s++)
        shelves[s] = {s, 2 * FEW};
    for (int i = 0; i < N; i++)
        movements[i] = {rand() % FEW, (1 + rand() % 15) * (i % 2 ? 1 : -1)};
    settle_day_on_cpu(want, shelves, FEW, movements, N);

    Shelf *d_shelves = (Shelf *)upload(shelves, sizeof shelves);
    Movement *d_movements = (Movement *)upload(movements, sizeof movements);
    Outcome *d_outcomes = (Outcome *)blank(sizeof got);
    settle_day(d_outcomes, d_shelves, FEW, d_movements, N);
    download_and_free(got, d_outcomes, sizeof got);
    CUDA_CHECK(cudaFree(d_movements));
    CUDA_CHECK(cudaFree(d_shelves));
    return memcmp(got, want, sizeof got) == 0;
}

static bool try_next_season(void)
{
    static Animal animals[N];
    for (int i = 0; i < N; i++)
        animals[i] = {rand() % 30, rand() % 10, rand() % N};
    Herd want = next_season_on_cpu({animals, N});

    Animal *d_animals = (Animal *)upload(animals, sizeof animals);
    Herd next = next_season({d_animals, N});
    bool agrees = next.count == want.count;
    size_t size_bytes = want.count * sizeof(Animal);
    Animal *got = (Animal *)malloc(size_bytes);
    if (!got)
        abort();
    if (agrees) {
        CUDA_CHECK(cudaMemcpy(got, next.animals, size_bytes, cudaMemcpyDeviceToHost));
        agrees = memcmp(got, want.animals, size_bytes) == 0;
    }
    free(got);
    CUDA_CHECK(cudaFree(next.animals));
    CUDA_CHECK(cudaFree(d_animals));
    free(want.animals);
    return agrees;
}

static bool try_starlight(void)
{
    static Cluster sky[N];
    static Place places[N];
    static float want[N], got[N];
    sky[0].glow = {0, 0, 512, 1e6f};
    for (int i = 1; i < N; i++) {
        Cluster *parent = &sky[(i - 1) / MAX_CHILDREN];
        parent->children[parent->child_count++] = &sky[i];
        float radius = parent->glow.radius / 2;
        sky[i].glow = {parent->glow.x + roundf(between(-radius, radius)),
                       parent->glow.y + roundf(between(-radius, radius)), radius,
                       parent->glow.light / MAX_CHILDREN};
    }
    for (int i = 0; i < N; i++)
        places[i] = {roundf(between(-600, 600)), roundf(between(-600, 600))};
    starlight_on_cpu(want, places, N, sky);

    Place *d_places = (Place *)upload(places, sizeof places);
    float *d_brightness = (float *)blank(sizeof got);
    starlight(d_brightness, d_places, N, sky);
    download_and_free(got, d_brightness, sizeof got);
    CUDA_CHECK(cudaFree(d_places));
    return are_near(got, want, N);
}

int main(void)
{
    const struct {
        const char *name;
        bool (*agrees)(void);
    } exercises[] = {{"track-speeds", try_track_speeds}, {"parcel-prices", try_parcel_prices},
                     {"heated-rooms", try_heated_rooms}, {"phone-signals", try_phone_signals},
                     {"rough-ground", try_rough_ground}, {"long-shadows", try_long_shadows},
                     {"stock-ledger", try_stock_ledger}, {"next-season", try_next_season},
                     {"starlight", try_starlight}};
    int status = EXIT_SUCCESS;
    for (size_t e = 0; e < sizeof exercises / sizeof *exercises; e++) {
        bool agrees = exercises[e].agrees();
        printf("%-14s %s the CPU\n", exercises[e].name, agrees ? "agrees with" : "DIFFERS from");
        if (!agrees)
            status = EXIT_FAILURE;
    }
    return status;
}

/* The sequential programs behind the exercises that you mend. */
#include <math.h>
#include <string.h>

#include "measuring.h"

void brake_drops_on_cpu(float *speeds, const float *radii, const float *areas, const float *masses,
                        float dt, int n)
{
    for (int i = 0; i < n; i++) {
        float force = (VISCOSITY * radii[i] + DRAG * areas[i] * speeds[i]) * speeds[i];
        speeds[i] -= force / masses[i] * dt;
    }
}

void find_winds_on_cpu(float *winds, const float *x, const float *y, const Wave *waves, int n)
{
    memset(winds, 0, n * sizeof *winds);
    for (const Wave *w = waves; w < waves + WAVE_COUNT; w++) {
        float east = cosf(w->angle), north = sinf(w->angle);
        for (int i = 0; i < n; i++)
            winds[i] += w->strength * sinf(2 * PI * (x[i] * east + y[i] * north) / w->length);
    }
}

void move_shuttles_on_cpu(float *progress, int *routes, const float *speeds, int n)
{
    for (int i = 0; i < n; i++) {
        progress[i] += speeds[i];
        if (progress[i] < 1)
            continue;
        progress[i] -= 1;
        int old[STOP_COUNT];
        for (size_t k = 0; k < STOP_COUNT; k++)
            old[k] = routes[k * n + i];
        for (size_t k = 0; k < STOP_COUNT; k++)
            routes[k * n + i] = old[STOP_COUNT - 1 - k];
    }
}

void cool_sparks_on_cpu(float *heat, int n)
{
    for (int i = 0; i < n; i++) {
        float h = heat[i];
        if (h > GLOWING)
            for (int k = 0; k < SUBSTEP_COUNT; k++)
                h -= RADIATION * ((h * h) * (h * h) - 1);
        else
            h *= FADING;
        heat[i] = h;
    }
}

void spread_heat_on_cpu(float *heat, float *spare, float rate, int step_count, int n)
{
    for (int step = 0; step < step_count; step++) {
        for (int i = 0; i < n; i++) {
            float left = heat[i > 0 ? i - 1 : i], right = heat[i + 1 < n ? i + 1 : i];
            spare[i] = heat[i] + rate * (left - 2 * heat[i] + right);
        }
        memcpy(heat, spare, n * sizeof *heat);
    }
}

void survey_on_cpu(float *snow, float *slopes, const float *heights, int nx, int ny)
{
    for (int i = 0; i < nx * ny; i++) {
        float warmth = expf(-heights[i] / 40);
        snow[i] /= 1 + warmth * sqrtf(snow[i]);
    }
    for (int y = 0; y < ny; y++)
        for (int x = 0; x < nx; x++) {
            int i = y * nx + x;
            float east = x + 1 < nx ? heights[i + 1] - heights[i] : 0;
            float north = y + 1 < ny ? heights[i + nx] - heights[i] : 0;
            slopes[i] = fabsf(east) + fabsf(north);
        }
}

void coast_on_cpu(float *energies, float *speeds, int frame_count, int n)
{
    for (int frame = 0; frame < frame_count; frame++) {
        double energy = 0;
        for (int i = 0; i < n; i++) {
            speeds[i] -= FRICTION * speeds[i];
            energy += 0.5f * speeds[i] * speeds[i];
        }
        energies[frame] = (float)energy;
    }
}

void place_readings_on_cpu(float *heights, float *path, const float *times, const float *lifts,
                           int step_count, int n)
{
    float height = 0, speed = 0;
    for (int k = 0; k < step_count; k++) {
        speed = (speed + lifts[k] * BALLOON_STEP) / (1 + sqrtf(speed) * BALLOON_STEP);
        height += speed * BALLOON_STEP;
        path[k] = height;
    }
    for (int i = 0; i < n; i++) {
        int k = (int)times[i];
        heights[i] = path[k] + (times[i] - (float)k) * (path[k + 1] - path[k]);
    }
}

#include "kit/falling.h"
#include "particles.h"

void demo_prepare(demo *d, trial *t)
{
    int n;
    const falling *start = falling_prepare(d, t, &n);
    Particle *particles = trial_add_array(t, "particles", n, sizeof(Particle));
    for (int i = 0; i < n; i++)
        particles[i] = (Particle){.x = start[i].x, .y = start[i].y, .velocity = start[i].velocity};
    trial_set_int(t, "n", n);
    trial_set_int(t, "frames", demo_option_int(d, "frames", 30, 1, 10000));
    trial_set_float(t, "frame_ms", (float)demo_option_int(d, "frame-ms", 16, 0, 60000));
}

void demo_present(demo *d, trial *t)
{
    int n = trial_int(t, "n");
    const Particle *before = trial_array(t, "particles");
    const Particle *after = trial_result(t, "particles", n, sizeof(Particle));
    falling *journeys = trial_scratch(t, n, sizeof(falling));
    for (int i = 0; i < n; i++)
        journeys[i] = (falling){before[i].x, before[i].y, before[i].velocity, after[i].y};
    falling_present(d, journeys, n, trial_int(t, "frames") * (trial_float(t, "frame_ms") / 1000.0));
}

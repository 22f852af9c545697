#include "kit/judge.h"

#include "base/text.h"
#include "particles.h"

static Particle *add_case(suite *s, int n, float frame_ms, trial **t)
{
    *t = suite_add(s, "%d particle%s and a frame of %g ms", n, text_plural(n), frame_ms);
    trial_set_int(*t, "n", n);
    trial_set_int(*t, "frames", 1);
    trial_set_float(*t, "frame_ms", frame_ms);
    return trial_add_array(*t, "particles", n, sizeof(Particle));
}

static void add_random_case(suite *s, int n, float frame_ms)
{
    trial *t;
    Particle *particles = add_case(s, n, frame_ms, &t);
    for (Particle *p = particles; p < particles + n; p++) {
        p->x = trial_random_between(t, -50, 50);
        p->y = trial_random_between(t, -10, 100);
        p->velocity = trial_random_between(t, -5, 30);
    }
}

void judge_prepare(suite *s)
{
    add_random_case(s, 0, 16);
    trial *by_hand; // Round numbers, which a student can follow on paper.
    *add_case(s, 1, 16, &by_hand) = (Particle){.x = 0, .y = 100, .velocity = 10};
    add_random_case(s, 2, 8.25f);
    add_random_case(s, 3, 0);
    add_random_case(s, 33, 0.5f);
    add_random_case(s, 129, 2500);
    add_random_case(s, 5003, 33.3f);
}

/* A steady fall is a straight line, so the answer lies on the one through now and a second on. */
void judge_trial(trial *t)
{
    enum { MILLISECONDS_PER_SECOND = 1000 };
    int n = trial_int(t, "n");
    const Particle *now = trial_array(t, "particles");
    Particle *want = trial_array_copy(t, "particles");
    fall_one_second(want, n);
    double way_along = (double)trial_float(t, "frame_ms") / MILLISECONDS_PER_SECOND;
    for (int i = 0; i < n; i++)
        want[i].y = (float)((1 - way_along) * now[i].y + way_along * want[i].y);

    judge_floats(t, &(comparison){.name = "particles",
                                  .want = want,
                                  .count = n,
                                  .fields = "x y velocity",
                                  .absolute = 1e-4,
                                  .before = now});
    if (n == 1)
        judge_advise(t, "This particle falls at %g metres a second.", now->velocity);
}

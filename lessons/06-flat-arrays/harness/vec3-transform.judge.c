#include "kit/judge.h"

#include <math.h>

#include "base/alloc.h"
#include "base/text.h"
#include "trails.h"

static Vec3 random_vec3(trial *t, float reach)
{
    Vec3 v;
    v.x = trial_random_between(t, -reach, reach);
    v.y = trial_random_between(t, -reach, reach);
    v.z = trial_random_between(t, -reach, reach);
    return v;
}

static void add_random_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d particle%s", n, text_plural(n));
    float limit = trial_random_between(t, 2, 4);
    trial_set_int(t, "n", n);
    trial_set_float(t, "limit", limit);
    Vec3 *before = trial_add_array(t, "before", n, sizeof(Vec3));
    Vec3 *now = trial_add_array(t, "now", n, sizeof(Vec3));
    for (int i = 0; i < n; i++) {
        // No move is so near the limit that rounding could decide.
        Vec3 move;
        do
            move = random_vec3(t, limit);
        while (fabsf(sqrtf(vec3_dot(move, move)) - limit) < 0.01f);
        before[i] = random_vec3(t, 50);
        now[i] = vec3_add(before[i], move);
    }
}

/* Small whole numbers, which are exact however they are compared. */
static void add_exact_case(suite *s)
{
    static const Vec3 moves[] = {{0, 0, 0}, {3, 4, 0}, {3, 3, 3}, {0, 0, -6}};
    trial *t = suite_add(s, "the page's four moves, with a limit of 5");
    trial_set_int(t, "n", COUNT_OF(moves));
    trial_set_float(t, "limit", 5);
    Vec3 *before = trial_add_array(t, "before", COUNT_OF(moves), sizeof(Vec3));
    Vec3 *now = trial_add_array(t, "now", COUNT_OF(moves), sizeof(Vec3));
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        before[i] = (Vec3){10, 20, 30};
        now[i] = vec3_add(before[i], moves[i]);
    }
}

void judge_prepare(suite *s)
{
    static const int sizes[] = {1, 31, 33, 127, 128, 129, 3001};
    add_random_case(s, 0);
    add_exact_case(s);
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_random_case(s, sizes[k]);
}

void judge_trial(trial *t)
{
    static const char *const names[][2] = {{"kernel_moves", "kernel_strayed"},
                                           {"thrust_moves", "thrust_strayed"}};
    int n = trial_int(t, "n");
    Vec3 *moves = trial_scratch(t, n, sizeof(Vec3));
    int *strayed = trial_scratch(t, n, sizeof(int));
    moves_on_cpu(moves, strayed, trial_array(t, "now"), trial_array(t, "before"), n,
                 trial_float(t, "limit"));
    for (size_t way = 0; way < COUNT_OF(names); way++) {
        judge_floats(t, &(comparison){.name = names[way][0],
                                      .want = moves,
                                      .count = n,
                                      .fields = "x y z",
                                      .absolute = 1e-5});
        judge_ints(t, &(comparison){.name = names[way][1], .want = strayed, .count = n});
    }
}

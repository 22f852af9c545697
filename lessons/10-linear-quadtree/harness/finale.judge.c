#include "kit/judge.h"

#include <math.h>

#include "base/alloc.h"
#include "base/text.h"
#include "discs.h"
#include "given_tree.h"

#define TOP_SPEED 1.0f // Along each axis, in metres a second.

typedef enum { SCATTERED, IN_THE_CORNERS } layout;

/* At 0.01 square metres each, a disc touches about three others. */
static void add_case(suite *s, int n, layout where)
{
    trial *t =
        suite_add(s, "%d disc%s%s", n, text_plural(n), where == SCATTERED ? "" : " in four places");
    float width = n < 3 ? 0.06f : 0.1f * sqrtf((float)n);
    Physics physics = {0.05f, 1.5f, trial_random_between(t, 1e4f, 2e4f), 60, 9.81f, width, 0.002f};
    trial_set_int(t, "n", n);
    *(Physics *)trial_add_array(t, "physics", 1, sizeof physics) = physics;
    Point *positions = trial_add_array(t, "positions", n, sizeof(Point));
    Vec2 *velocities = trial_add_array(t, "velocities", n, sizeof(Vec2));
    for (int i = 0; i < n; i++) {
        positions[i].x =
            where == SCATTERED ? trial_random_between(t, 0, width) : 0.09f * (float)(i & 1);
        positions[i].y =
            where == SCATTERED ? trial_random_between(t, 0, width) : 0.045f * (float)(i & 2);
        velocities[i].x = trial_random_between(t, -TOP_SPEED, TOP_SPEED);
        velocities[i].y = trial_random_between(t, -TOP_SPEED, TOP_SPEED);
    }
    Quadtree tree = add_given_tree(t, positions, n, 4);
    int steps = 0;
    for (int i = 0; i < n; i++)
        steps += walk_steps(tree, box_round(reach_of(positions[i], physics)));
    trial_set_int(t, "walk_steps", steps);
}

void judge_prepare(suite *s)
{
    static const int counts[] = {0, 1, 2, 31, 33, 127, 129};
    for (size_t k = 0; k < COUNT_OF(counts); k++)
        add_case(s, counts[k], SCATTERED);
    add_case(s, 132, IN_THE_CORNERS);
    add_case(s, 4001, SCATTERED);
}

/* For each disc, how far rounding may move its force: a little for each push, and more for each in
 * a long sum. A disc that touches nothing must get exactly zero. */
static double *force_slack(trial *t, Physics physics)
{
    int n = trial_int(t, "n");
    const Point *positions = trial_array(t, "positions");
    double largest_push =
        physics.kn * 2 * physics.radius + physics.gn * physics.mass * 2 * TOP_SPEED;
    double *slack = trial_scratch(t, n, sizeof(double));
    for (int i = 0; i < n; i++) {
        int push_count = count_in_circle_on_cpu(positions, n, reach_of(positions[i], physics)) - 1;
        slack[i] = largest_push * push_count * (2e-6 + 1.2e-7 * push_count);
    }
    return slack;
}

static bool judge_forces(trial *t, Discs want, const double *slack, Physics physics)
{
    if (judge_floats(t, &(comparison){"forces", want.forces, want.count, "x y", .slack = slack}))
        return true;
    const Vec2 *got = trial_result(t, "forces", want.count, sizeof(Vec2));
    double own_push = physics.kn * 2 * physics.radius;
    if (fabs(want.forces[0].y - own_push - got[0].y) <= 1e-3 * own_push)
        judge_advise(t, "Each disc finds itself in the tree, but must not push itself.");
    else
        judge_advise(t, "A disc is pushed by every other whose centre is in reach_of() its own, in "
                        "any leaf. A leaf's places in tree.d_order hold the numbers of its discs.");
    return false;
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Physics physics = *(const Physics *)trial_array(t, "physics");
    Discs want = {trial_array_copy(t, "positions"), trial_array_copy(t, "velocities"),
                  trial_scratch(t, n, sizeof(Vec2)), n};
    step_discs_on_cpu(want, physics);
    double *slack = force_slack(t, physics);
    if (!judge_forces(t, want, slack, physics))
        return;

    // An error in the force passes on to the velocity, and from there to the position.
    const struct {
        const char *name;
        const void *want;
        double error_factor;
    } results[] = {{"velocities", want.velocities, physics.dt / physics.mass},
                   {"positions", want.positions, physics.dt}};
    for (size_t k = 0; k < COUNT_OF(results); k++) {
        for (int i = 0; i < n; i++)
            slack[i] *= results[k].error_factor;
        judge_floats(t, &(comparison){results[k].name, results[k].want, n, "x y", .absolute = 4e-6,
                                      .relative = 1e-6, .slack = slack,
                                      .before = trial_array(t, results[k].name)});
    }
    judge_advise(t, "The forces are right. Now call move_disc() once for each disc.");
}

#include "kit/judge.h"

#include "base/alloc.h"
#include "base/text.h"
#include "disc_step.h"
#include "given_tree.h"

static void add_case(suite *s, int n, layout where)
{
    trial *t =
        suite_add(s, "%d disc%s%s", n, text_plural(n), where == SCATTERED ? "" : " in four places");
    add_discs(t, n, where);
    const Point *positions = trial_array(t, "positions");
    Physics physics = *(const Physics *)trial_array(t, "physics");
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

void judge_trial(trial *t)
{
    judge_step(t, NULL);
}

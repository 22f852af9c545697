#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "random_cases.h"

/* Node i holds particles[i], and lies at place slots[i] of the driver's memory. */
static void add_random_case(suite *s, int n)
{
    trial *t = suite_add(s, "a list of %d node%s", n, text_plural(n));
    trial_set_int(t, "n", n);
    add_particles(t, "start", n);
    add_particles(t, "moved", n);
    add_shuffled(t, "slots", n);
}

/* Round numbers, in the arrangement that the page draws. */
static void add_case_by_hand(suite *s)
{
    static const Particle start[] = {{1, 10, 5}, {2, 20, 5}, {3, 30, 5}};
    static const Particle moved[] = {{1, 5, 5}, {2, 15, 5}, {3, 25, 5}};
    static const int slots[] = {0, 2, 1};
    trial *t = suite_add(s, "a list of 3 nodes, the third of which lies before the second");
    trial_set_int(t, "n", 3);
    memcpy(trial_add_array(t, "start", 3, sizeof(Particle)), start, sizeof start);
    memcpy(trial_add_array(t, "moved", 3, sizeof(Particle)), moved, sizeof moved);
    memcpy(trial_add_array(t, "slots", 3, sizeof(int)), slots, sizeof slots);
}

void judge_prepare(suite *s)
{
    add_random_case(s, 0);
    add_random_case(s, 1);
    add_case_by_hand(s);
    static const int sizes[] = {4, 33, 5003};
    for (size_t k = 0; k < COUNT_OF(sizes); k++)
        add_random_case(s, sizes[k]);
}

static bool judge_copy(trial *t, const char *result, const char *input, const char *advice)
{
    if (judge_floats(t, &(comparison){.name = result,
                                      .want = trial_array(t, input),
                                      .count = trial_int(t, "n"),
                                      .fields = "x y velocity"}))
        return true;
    judge_advise(t, "%s", advice);
    return false;
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n"), length = trial_result_int(t, "length");
    if (length != n)
        judge_fail(t, "list_length should return %d, but returned %d", n, length);
    else if (trial_result_int(t, "list_changed"))
        judge_fail(t, "list_to_array changed the list\nThe caller still uses it. Only read it.");
    else if (!judge_copy(t, "particles", "start", "This is the array that list_to_array filled."))
        return;
    else if (trial_result_int(t, "links_changed"))
        judge_fail(t, "array_to_list changed a node's link\nAssign to the particle in a node, "
                      "not to the whole node.");
    else
        judge_copy(t, "list", "moved", "These are the nodes after array_to_list, first to last.");
}

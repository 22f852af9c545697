#include "cases.h"
#include "scattered_nodes.h"

static void add_case(suite *s, int n)
{
    trial *t = suite_add(s, "%d node%s", n, text_plural(n));
    trial_set_int(t, "n", n);
    float *positions = trial_add_array(t, "positions", n, 3 * sizeof(float));
    for (int i = 0; i < 3 * n; i++)
        positions[i] = trial_random_between(t, -50, 50);

    // An anchor may come earlier in the list or later, and may be the first node or the last.
    int *anchors = trial_add_array(t, "anchors", n, sizeof(int));
    for (int i = 0; i < n; i++)
        anchors[i] = i % 8 == 0 ? -1 : (i + 1 + trial_random_below(t, n - 1)) % n;
    if (n > 3) {
        anchors[1] = 0;
        anchors[2] = n - 1;
    }
}

void judge_prepare(suite *s)
{
    for_each_size(s, add_case);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    Node **nodes = trial_scratch(t, n, sizeof(Node *));
    float *want = trial_scratch(t, n, sizeof(float));
    scatter_nodes(nodes, trial_array(t, "positions"), trial_array(t, "anchors"), n);
    ropes_on_cpu(want, nodes, n);
    free_nodes(nodes, n);
    judge_floats(t, &(comparison){.name = "lengths", .want = want, .count = n, .absolute = 1e-3});
    if (trial_result_int(t, "changed_count") != 0)
        judge_fail(
            t, "the caller's nodes were changed\nThe caller will use them again. Only read them.");
}

#include <string.h>

#include "cases.h"

static void add_given_case(suite *s, const char *title, const float *y, int n)
{
    trial *t = suite_add(s, "%s", title);
    trial_set_int(t, "n", n);
    trial_set_int(t, "layer_count", 4);
    memcpy(trial_add_array(t, "y", n, sizeof(float)), y, n * sizeof(float));
}

static void add_random_case(suite *s, int n, int layer_count)
{
    trial *t = suite_add(s, "%d particle%s and %d layer%s", n, text_plural(n), layer_count,
                         text_plural(layer_count));
    trial_set_int(t, "n", n);
    trial_set_int(t, "layer_count", layer_count);
    add_random_floats(t, "y", n, -1, (float)layer_count + 1);
}

void judge_prepare(suite *s)
{
    static const float together[] = {2.25f, 2.75f};
    static const float edges[] = {-7, -0.5f, 0, 1, 3.999f, 4, 900};
    add_random_case(s, 0, 3);
    add_random_case(s, 1, 1);
    add_given_case(s, "2 particles in one layer", together, COUNT_OF(together));
    add_given_case(s, "7 particles on and beyond the edges of 4 layers", edges, COUNT_OF(edges));
    add_random_case(s, 31, 5);
    add_random_case(s, 33, MAX_LAYER_COUNT);
    add_random_case(s, 127, 1);
    add_random_case(s, 128, 33);
    add_random_case(s, 129, 7);
    add_random_case(s, 1025, MAX_LAYER_COUNT);
    add_random_case(s, 5003, 40);
}

void judge_trial(trial *t)
{
    int layer_count = trial_int(t, "layer_count");
    int *want = trial_scratch(t, layer_count, sizeof(int));
    count_layers_on_cpu(want, layer_count, trial_array(t, "y"), trial_int(t, "n"));
    judge_ints(t, &(comparison){.name = "counts", .want = want, .count = layer_count});
}

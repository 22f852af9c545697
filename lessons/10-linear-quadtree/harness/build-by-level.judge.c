#include "kit/judge.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/text.h"
#include "quadtree.h"
#include "tree_fault.h"

enum { SHOWN_KEYS = 8 };

typedef unsigned key_maker(trial *t, int i);

static unsigned scattered(trial *t, int i)
{
    (void)i;
    return trial_random(t);
}

static unsigned identical(trial *t, int i)
{
    (void)t;
    (void)i;
    return 0x9c3a61d7;
}

/* The first and last keys of cells, where a search that is off by one goes wrong. */
static unsigned on_cell_edges(trial *t, int i)
{
    unsigned first_of_cell = (unsigned)(i / 2) << 26;
    (void)t;
    return first_of_cell - (unsigned)(i % 2);
}

/* Keys at both ends of the range that differ only in their last two levels. */
static unsigned in_far_corners(trial *t, int i)
{
    unsigned last_levels = trial_random(t) % 16;
    return i % 2 ? last_levels : ~last_levels;
}

/* Five clumps, each ever denser towards one point, which occurs many times. */
static unsigned clustered(trial *t, int i)
{
    unsigned centre = (unsigned)(i % 5 + 1) * 0x2f3b9ac5;
    return centre ^ (unsigned)((uint64_t)trial_random(t) >> (4 + trial_random_below(t, 36)));
}

static int compare_keys(const void *a, const void *b)
{
    unsigned first = *(const unsigned *)a;
    unsigned second = *(const unsigned *)b;
    return (first > second) - (first < second);
}

void judge_prepare(suite *s)
{
    // The last has levels of over 1024 nodes, more than any one block can take.
    static const struct {
        int n, leaf_capacity, max_depth;
        key_maker *make_key;
        const char *how;
    } cases[] = {
        {0, 4, 8, scattered, ""},
        {1, 4, 8, scattered, ""},
        {4, 4, 8, scattered, ""},
        {5, 4, 8, scattered, ""},
        {8, 2, 0, scattered, ""},
        {8, 1, 8, scattered, ""},
        {31, 2, 8, scattered, ""},
        {33, 1, 2, scattered, ""},
        {40, 4, 5, identical, " in one place"},
        {127, 3, KEY_LEVELS, in_far_corners, " in two corners"},
        {128, 1, 8, on_cell_edges, " on the edges of cells"},
        {129, 1, 12, scattered, ""},
        {1000, 8, KEY_LEVELS, clustered, " in clumps"},
        {6007, 3, 12, scattered, ""},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        int n = cases[k].n;
        trial *t = suite_add(s, "%d point%s%s, leaf_capacity %d, max_depth %d", n, text_plural(n),
                             cases[k].how, cases[k].leaf_capacity, cases[k].max_depth);
        trial_set_int(t, "n", n);
        trial_set_int(t, "leaf_capacity", cases[k].leaf_capacity);
        trial_set_int(t, "max_depth", cases[k].max_depth);
        unsigned *keys = trial_add_array(t, "keys", n, sizeof(unsigned));
        for (int i = 0; i < n; i++)
            keys[i] = cases[k].make_key(t, i);
        qsort(keys, n, sizeof(unsigned), compare_keys);
    }
}

/* Shows a small case's keys as a student would work them by hand. */
static void show_keys(trial *t, const unsigned *keys, int n)
{
    text line = {0};
    for (int i = 0; i < n; i++) {
        text_printf(&line, " ");
        for (int depth = 0; depth < 4; depth++)
            text_printf(&line, "%d", quadrant_of(keys[i], depth));
    }
    judge_advise(t, "The keys, as their quadrants at depths 0 to 3:%s", text_string(&line));
    text_free(&line);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    const unsigned *keys = trial_array(t, "keys");
    char *fault = tree_fault(t, keys);
    if (!fault)
        return;
    judge_fail(t, "%s", fault);
    free(fault);
    if (n > 0 && n <= SHOWN_KEYS)
        show_keys(t, keys, n);
}

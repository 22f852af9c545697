#include "kit/judge.h"

#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "device_tree.h"
#include "disc_step.h"

typedef struct {
    int n;
    layout where;
    int leaf_capacity, max_depth;
} crowd_case;

/* Adds the five arrays of a DeviceTree. */
static void add_device_tree(trial *t, const Point *points, crowd_case c)
{
    unsigned *keys = trial_add_array(t, "keys", c.n, sizeof(unsigned));
    int *order = trial_add_array(t, "order", c.n, sizeof(int));
    Square square = make_sorted_keys_on_cpu(keys, order, points, c.n);
    *(Square *)trial_add_array(t, "square", 1, sizeof square) = square;
    Node *nodes = trial_scratch(t, tree_node_limit(c.n, c.leaf_capacity), sizeof(Node));
    int node_count = build_tree_on_cpu(nodes, keys, c.n, c.leaf_capacity, c.max_depth);
    memcpy(trial_add_array(t, "nodes", node_count, sizeof(Node)), nodes, node_count * sizeof(Node));
    *(int *)trial_add_array(t, "node_count", 1, sizeof(int)) = node_count;
    trial_set_int(t, "leaf_capacity", c.leaf_capacity);
    trial_set_int(t, "max_depth", c.max_depth);
}

/* Backwards, as a name need not be a place once a step has been taken. Also its own inverse. */
static int name_at(int place, int n)
{
    return n - 1 - place;
}

static void add_case(suite *s, crowd_case c)
{
    trial *t =
        suite_add(s, "%d disc%s%s, leaf_capacity %d, max_depth %d", c.n, text_plural(c.n),
                  c.where == SCATTERED ? "" : " in four places", c.leaf_capacity, c.max_depth);
    add_discs(t, c.n, c.where);
    int *names = trial_add_array(t, "names", c.n, sizeof(int));
    for (int i = 0; i < c.n; i++)
        names[i] = name_at(i, c.n);

    const Point *positions = trial_array(t, "positions");
    Physics physics = *(const Physics *)trial_array(t, "physics");
    add_device_tree(t, positions, c);
    int contact_count = 0; // Each twice, once from each side.
    for (int i = 0; i < c.n; i++)
        contact_count +=
            count_in_circle_on_cpu(positions, c.n, reach_of(positions[i], physics)) - 1;
    trial_set_int(t, "contact_count", contact_count);
}

void judge_prepare(suite *s)
{
    // Leaves of 1 are mostly narrower than a reach, and leaves of 32 wider.
    static const crowd_case cases[] = {
        {0, SCATTERED, 4, 12},   {1, SCATTERED, 4, 12},
        {2, SCATTERED, 1, 12},   {31, SCATTERED, 32, 12},
        {33, SCATTERED, 4, 1},   {127, SCATTERED, 1, KEY_LEVELS},
        {129, SCATTERED, 4, 12}, {132, IN_THE_CORNERS, 4, KEY_LEVELS},
        {700, SCATTERED, 1, 12}, {4001, SCATTERED, 32, 12},
    };
    for (size_t k = 0; k < COUNT_OF(cases); k++)
        add_case(s, cases[k]);
}

void judge_trial(trial *t)
{
    int n = trial_int(t, "n");
    const int *names = trial_result(t, "names", n, sizeof(int));
    int *old_places = trial_scratch(t, n, sizeof(int));
    bool *seen = trial_scratch(t, n, sizeof(bool));
    for (int i = 0; i < n; i++) {
        if (names[i] < 0 || names[i] >= n || seen[names[i]]) {
            judge_fail(t, "names[%d] is %d, but each of the %d discs must keep its own name", i,
                       names[i], n);
            judge_advise(t, "Copy the names to spare and back, as you do the positions.");
            return;
        }
        seen[names[i]] = true;
        old_places[i] = name_at(names[i], n);
    }
    judge_step(t, old_places);
    judge_advise(t, "Place i is compared with the disc called names[i]. If a disc changes places, "
                    "its name must go with it: the name that it had, which is not its old place.");
}

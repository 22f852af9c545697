#include "kit/judge.h"

#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "listed_tree.h"

enum { LEAF_CAPACITY = 20 };

static Point *add_tree_and_places(trial *t, const ListedNode *list, int node_count, int place_count)
{
    trial_set_int(t, "node_count", node_count);
    trial_set_int(t, "place_count", place_count);
    memcpy(trial_add_array(t, "tree", node_count, sizeof *list), list, node_count * sizeof *list);
    return trial_add_array(t, "places", place_count, sizeof(Point));
}

static void add_example_of_the_page(suite *s)
{
    static const ListedNode list[] = {{15, 1}, {4, 0}, {6, 1}, {1, 0}, {0, 0},
                                      {3, 0},  {2, 0}, {0, 0}, {5, 0}};
    static const Point places[] = {{0.6f, 0.3f}, {0.1f, 0.1f}, {0.9f, 0.9f}};
    trial *t = suite_add(s, "the page's tree of 9 nodes");
    memcpy(add_tree_and_places(t, list, COUNT_OF(list), COUNT_OF(places)), places, sizeof places);
}

/* Shares the points out unevenly. Returns the end of what it listed. */
static ListedNode *list_random_tree(trial *t, ListedNode *next, int point_count, int depth)
{
    bool splits = point_count > LEAF_CAPACITY && depth < KEY_LEVELS;
    *next++ = (ListedNode){point_count, splits};
    for (int q = 0; q < 4 && splits; q++) {
        int share = q == 3 ? point_count : trial_random_below(t, 2 * point_count / (4 - q) + 1);
        next = list_random_tree(t, next, share, depth + 1);
        point_count -= share;
    }
    return next;
}

static void add_random_case(suite *s, int point_count, int place_count)
{
    trial *t = suite_add(s, "%d place%s in a tree of %d points", place_count,
                         text_plural(place_count), point_count);
    ListedNode *list =
        trial_scratch(t, tree_node_limit(point_count, LEAF_CAPACITY), sizeof(ListedNode));
    int node_count = (int)(list_random_tree(t, list, point_count, 0) - list);
    Point *places = add_tree_and_places(t, list, node_count, place_count);
    for (int i = 0; i < place_count; i++) {
        // Every fourth is on the line between two cells.
        places[i].x = i % 4 == 3 ? (float)(i % 7) / 8 : trial_random_between(t, 0, 1);
        places[i].y = trial_random_between(t, 0, 1);
    }
}

void judge_prepare(suite *s)
{
    add_example_of_the_page(s);
    add_random_case(s, 30, 0);
    add_random_case(s, 7, 1);
    add_random_case(s, 30, 31);
    add_random_case(s, 100, 33);
    add_random_case(s, 300, 127);
    add_random_case(s, 1000, 129);
    add_random_case(s, 6000, 5003);
}

void judge_trial(trial *t)
{
    int place_count = trial_int(t, "place_count");
    const Point *places = trial_array(t, "places");
    const ListedNode *list = trial_array(t, "tree");
    PointerNode *root = tree_from_list(&list);
    int *want = trial_scratch(t, place_count, sizeof(int));
    for (int i = 0; i < place_count; i++)
        want[i] = leaf_size_on_cpu(root, places[i]);
    free_tree(root);
    if (!judge_ints(t, &(comparison){.name = "sizes", .want = want, .count = place_count}))
        judge_advise(t,
                     "Print your array on the host. Does every node have an index of its own, "
                     "and does each parent lead to its children in the order of their quadrants?");
}

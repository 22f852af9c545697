/* Compares two trees from their roots, since the keys fix a tree's shape but not its nodes' order.
 */
#pragma once
#include <stdbool.h>
#include <stdio.h>

#include "quadtree.h"

typedef struct {
    const Node *got, *want;
    int node_count; // Of `want`.
    const Node *culprit;
    char words[200];
} tree_pair;

static inline bool subtrees_differ(tree_pair *p, int index, Node want, int depth)
{
    Node got = p->got[index];
    p->culprit = &p->got[index];
    bool splits = want.first_child != NO_CHILDREN;
    if (got.point_count != want.point_count ||
        (want.point_count > 0 && got.first_point != want.first_point))
        return snprintf(p->words, sizeof p->words,
                        "node %d, at depth %d, should hold %d keys from %d, but holds %d from %d",
                        index, depth, want.point_count, want.first_point, got.point_count,
                        got.first_point);
    if (splits != (got.first_child != NO_CHILDREN))
        return snprintf(p->words, sizeof p->words, "node %d, at depth %d with %d points, should %s",
                        index, depth, got.point_count,
                        splits ? "have children, but is a leaf" : "be a leaf");
    if (splits && (got.first_child % 4 != 1 || got.first_child >= p->node_count))
        return snprintf(p->words, sizeof p->words,
                        "node %d has first_child %d, but the groups of four should fill the places "
                        "from 1 to %d",
                        index, got.first_child, p->node_count - 1);
    for (int q = 0; splits && q < 4; q++)
        if (subtrees_differ(p, got.first_child + q, p->want[want.first_child + q], depth + 1))
            return true;
    return false;
}

/* If so, p->words says how, and p->culprit is the node. Two parents cannot share children
 * unnoticed, since their keys or their depths differ. */
static inline bool trees_differ(tree_pair *p, int got_count)
{
    if (subtrees_differ(p, 0, p->want[0], 0))
        return true;
    p->culprit = NULL;
    return got_count != p->node_count &&
           snprintf(p->words, sizeof p->words, "the count of nodes should be %d, but is %d",
                    p->node_count, got_count);
}

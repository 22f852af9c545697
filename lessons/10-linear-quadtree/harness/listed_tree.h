/* A pointer tree cannot travel between processes, so the judge lists its nodes, each before its
 * children. The judge and the driver both make the tree from that list. */
#pragma once
#include <stdlib.h>

#include "pointer_tree.h"

typedef struct {
    int point_count;
    int splits;
} ListedNode;

/* Makes the tree that starts at *next, and moves *next past it. */
static inline PointerNode *tree_from_list(const ListedNode **next)
{
    ListedNode listed = *(*next)++;
    PointerNode *node = calloc(1, sizeof *node);
    if (!node)
        abort();
    node->point_count = listed.point_count;
    for (int q = 0; q < 4 && listed.splits; q++)
        node->children[q] = tree_from_list(next);
    return node;
}

static inline void free_tree(PointerNode *node)
{
    for (int q = 0; q < 4 && node->children[q]; q++)
        free_tree(node->children[q]);
    free(node);
}

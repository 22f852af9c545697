/* A tree of clusters travels in a trial as a list: each cluster, and then all that is below it. */
#pragma once
#include <stdlib.h>

#include "starlight.h"

typedef struct {
    Glow glow;
    float child_count; // A float, so that a report can show the list as numbers of one type.
} ListedCluster;

/* Returns the tree that begins at *list, with an allocation for each cluster, and moves past it. */
static inline Cluster *sky_from_list(const ListedCluster **list)
{
    Cluster *cluster = (Cluster *)calloc(1, sizeof *cluster);
    if (!cluster)
        abort();
    cluster->glow = (*list)->glow;
    cluster->child_count = (int)(*list)++->child_count;
    for (int c = 0; c < cluster->child_count; c++)
        cluster->children[c] = sky_from_list(list);
    return cluster;
}

static inline void free_sky(Cluster *cluster)
{
    for (int c = 0; c < cluster->child_count; c++)
        free_sky(cluster->children[c]);
    free(cluster);
}

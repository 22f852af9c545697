/* Makes a trial's flat inputs into linked nodes, for the oracle and for the student alike. */
#pragma once
#include <stdlib.h>

#include "nodes.h"

/* Node i is at positions[3 * i], and hangs from node anchors[i], or from none if that is -1.
 * The order of allocation is not the list's, so that an address says nothing of an index. */
static inline void scatter_nodes(Node **nodes, const float *positions, const int *anchors, int n)
{
    for (int parity = 0; parity < 2; parity++)
        for (int i = parity; i < n; i += 2)
            nodes[i] = (Node *)malloc(sizeof(Node));
    for (int i = 0; i < n; i++) {
        if (!nodes[i])
            abort();
        const float *at = positions + 3 * i;
        Node node = {at[0], at[1], at[2], anchors[i] < 0 ? NULL : nodes[anchors[i]]};
        *nodes[i] = node;
    }
}

static inline void free_nodes(Node **nodes, int n)
{
    for (int i = 0; i < n; i++)
        free(nodes[i]);
}

/* Particles that hang from one another on ropes, as a C++ program would keep them. */
#pragma once
#include "c_linkage.h"

/* Each node has an allocation of its own. */
typedef struct Node {
    float x, y, z;       // Metres.
    struct Node *anchor; // The node of the same list from which it hangs, or NULL.
} Node;

/* original.c: lengths[i] is the distance from nodes[i] to its anchor, or 0 if it has none. */
C_LINKAGE void ropes_on_cpu(float *lengths, Node *const *nodes, int n);

#ifdef __cplusplus
#include <vector>

/* vector-of-pointers.cu: the same on the GPU. The list, which may be empty, its nodes and the
 * lengths are all on the host. */
void ropes_on_gpu(float *lengths, const std::vector<Node *> &nodes);
#endif

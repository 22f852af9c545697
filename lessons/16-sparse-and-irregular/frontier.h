/* How far a shock must travel through a heap. contacts.h tells what starts and others hold. */
#pragma once
#include "c_linkage.h"

enum { UNREACHED = -1 };

/* frontier.original.c: sets hops[i] to the fewest contacts that lead from body `source` to body i,
 * or to UNREACHED if none do. There are n >= 1 bodies. */
C_LINKAGE void count_hops_on_cpu(int *hops, const int *starts, const int *others, int n,
                                 int source);

/* frontier.cu: the same on the GPU, where the three arrays already are. */
C_LINKAGE void count_hops(int *d_hops, const int *d_starts, const int *d_others, int n, int source);

/* The sequential program that frontier.cu ports: a breadth-first search. */
#include <stdlib.h>

#include "frontier.h"

void count_hops_on_cpu(int *hops, const int *starts, const int *others, int n, int source)
{
    int *queue = (int *)malloc(n * sizeof(int));
    if (!queue)
        abort();
    for (int i = 0; i < n; i++)
        hops[i] = UNREACHED;
    hops[source] = 0;
    queue[0] = source;

    for (int head = 0, tail = 1; head < tail; head++) {
        int i = queue[head];
        for (int e = starts[i]; e < starts[i + 1]; e++) {
            int j = others[e];
            if (hops[j] == UNREACHED) {
                hops[j] = hops[i] + 1;
                queue[tail++] = j;
            }
        }
    }
    free(queue);
}

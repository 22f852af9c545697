/* The sequential program that clusters.cu ports, and what makes its input. */
#include <stdbool.h>
#include <stdlib.h>

#include "clusters.h"

enum { NO_LABEL = -1 };

static int row_start(Heap heap, int i)
{
    return heap.starts[i];
}

/* The body that entry e stands for, in body i's row. */
static int other_body(Heap heap, int i, int e)
{
    (void)i; // Not every way of storing a body needs it.
    return heap.others[e];
}

static bool do_stick(Heap heap, int i, int j)
{
    int a = heap.kinds[i], b = heap.kinds[j];
    return a == b;
}

/* Gives the seed's index to its whole cluster. */
static void flood(int *labels, int *stack, Heap heap, int seed)
{
    int pending_count = 0;
    stack[pending_count++] = labels[seed] = seed;
    while (pending_count > 0) {
        int i = stack[--pending_count];
        for (int e = row_start(heap, i); e < row_start(heap, i + 1); e++) {
            int j = other_body(heap, i, e);
            if (do_stick(heap, i, j) && labels[j] == NO_LABEL) {
                labels[j] = seed;
                stack[pending_count++] = j;
            }
        }
    }
}

void label_clusters_on_cpu(int *labels, Heap heap)
{
    int *stack = (int *)malloc((heap.n + 1) * sizeof(int)); // malloc(0) may return NULL.
    if (!stack)
        abort();
    for (int i = 0; i < heap.n; i++)
        labels[i] = NO_LABEL;
    for (int seed = 0; seed < heap.n; seed++)
        if (labels[seed] == NO_LABEL)
            flood(labels, stack, heap, seed);
    free(stack);
}

void store_rows_on_cpu(int *starts, int *others, int n)
{
    for (int i = 0; i < n; i++) {
        for (int e = starts[i]; e < starts[i + 1]; e++) {
            int j = others[e];
            others[e] = j;
        }
    }
    int first_place = 0;
    for (int i = 0; i <= n; i++)
        starts[i] += first_place;
}

/* Clusters of bodies that stick together. clusters.md tells how the contacts are stored. */
#pragma once
#include "c_linkage.h"

typedef struct {
    int n;                      // Bodies, 0 or more.
    const int *starts, *others; // n + 1 starts. Each contact is in the rows of both its bodies.
    const int *kinds;           // Of each body, from 0 to 3.
} Heap;

/* clusters.original.c: turns rows from contacts.h into those of a Heap. */
C_LINKAGE void store_rows_on_cpu(int *starts, int *others, int n);

/* clusters.original.c: labels each body with the name of its cluster. */
C_LINKAGE void label_clusters_on_cpu(int *labels, Heap heap);

/* clusters.cu: the same on the GPU, where the labels and the heap's arrays already are. */
C_LINKAGE void label_clusters(int *d_labels, Heap heap);

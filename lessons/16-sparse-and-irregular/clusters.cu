/* Port clusters.original.c. Read clusters.md first.
 *
 * Check with:  build/bin/warpup check 16-sparse-and-irregular/clusters */
#include "clusters.h"
#include "cuda_check.h"

void label_clusters(int *d_labels, Heap heap)
{
    // TODO: Write the kernels above this function, and launch them here.
}

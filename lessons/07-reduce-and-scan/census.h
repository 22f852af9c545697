/* What lesson 07 asks about a cloud of particles, and what its exercises must provide.
 *
 * Each function on the GPU does what the one above it does on the CPU. Its arrays are on the
 * device, its results hold rubbish until it sets them, and any count of particles may be 0. */
#pragma once
#include "c_linkage.h"

enum {
    MAX_LAYER_COUNT = 256,
    CLUSTER_SIZE = 32 // Particles 0 to 31 are cluster 0, and so on. The last may have fewer.
};

/* lost-update.cu: layer k reaches from k metres up to k + 1, for 1 to MAX_LAYER_COUNT layers.
 * Sets counts[k] to the number of heights in it. Heights outside all layers are not counted. */
C_LINKAGE void count_layers_on_cpu(int *counts, int layer_count, const float *y, int n);
C_LINKAGE void count_layers(int *d_counts, int layer_count, const float *d_y, int n);

/* block-sum.cu: the kinetic energy of n particles of one kilogram, in joules. */
C_LINKAGE float total_energy_on_cpu(const float *velocity, int n);
C_LINKAGE void total_energy(float *d_total, const float *d_velocity, int n);

/* warp-shuffle.cu: the mean height of each cluster. */
C_LINKAGE void cluster_means_on_cpu(float *means, const float *y, int n);
C_LINKAGE void cluster_means(float *d_means, const float *d_y, int n);

/* bank-conflicts.cu: `film` has a row of n heights for each frame. `tracks` gets the same heights,
 * as a row of frame_count for each particle. Either count may be 0. */
C_LINKAGE void film_to_tracks_on_cpu(float *tracks, const float *film, int n, int frame_count);
C_LINKAGE void film_to_tracks(float *d_tracks, const float *d_film, int n, int frame_count);

/* exclusive-scan.cu: sets offsets[i] to the sum of all counts before counts[i], in another array.
 * Returns the sum of all n counts, which must fit an int. */
C_LINKAGE int exclusive_scan_on_cpu(int *offsets, const int *counts, int n);
C_LINKAGE int exclusive_scan(int *d_offsets, const int *d_counts, int n);

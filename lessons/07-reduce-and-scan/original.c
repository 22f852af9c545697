/* The sequential program that lesson 07 ports. */
#include "census.h"

void count_layers_on_cpu(int *counts, int layer_count, const float *y, int n)
{
    for (int layer = 0; layer < layer_count; layer++)
        counts[layer] = 0;
    for (int i = 0; i < n; i++)
        if (y[i] >= 0.0f && y[i] < (float)layer_count)
            counts[(int)y[i]]++;
}

float total_energy_on_cpu(const float *velocity, int n)
{
    double total = 0; // A float would lose digits over so long a chain of additions.
    for (int i = 0; i < n; i++)
        total += 0.5f * velocity[i] * velocity[i];
    return (float)total;
}

void cluster_means_on_cpu(float *means, const float *y, int n)
{
    for (int first = 0; first < n; first += CLUSTER_SIZE) {
        int member_count = n - first < CLUSTER_SIZE ? n - first : CLUSTER_SIZE;
        float sum = 0.0f;
        for (int i = first; i < first + member_count; i++)
            sum += y[i];
        means[first / CLUSTER_SIZE] = sum / (float)member_count;
    }
}

void film_to_tracks_on_cpu(float *tracks, const float *film, int n, int frame_count)
{
    for (int frame = 0; frame < frame_count; frame++)
        for (int particle = 0; particle < n; particle++)
            tracks[particle * frame_count + frame] = film[frame * n + particle];
}

int exclusive_scan_on_cpu(int *offsets, const int *counts, int n)
{
    int total = 0;
    for (int i = 0; i < n; i++) {
        offsets[i] = total;
        total += counts[i];
    }
    return total;
}

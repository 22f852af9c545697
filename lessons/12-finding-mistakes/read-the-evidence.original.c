/* The sequential program that read-the-evidence.cu ports. */
#include "read-the-evidence.h"

void find_dry_spells_on_cpu(int *spells, const float *rain, int n, int day_count)
{
    for (int g = 0; g < n; g++) {
        spells[g] = 0;
        for (int first = 0; first < day_count; first++) {
            int end = first;
            while (end < day_count && rain[end * n + g] < DRY_BELOW)
                end++;
            if (end - first > spells[g])
                spells[g] = end - first;
        }
    }
}

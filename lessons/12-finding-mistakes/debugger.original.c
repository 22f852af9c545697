/* The sequential program that debugger.cu ports. */
#include "debugger.h"

void add_best_on_cpu(float *totals, const float *marks, int n, int jump_count)
{
    for (int athlete = 0; athlete < n; athlete++) {
        totals[athlete] = 0;
        for (int jump = 0; jump < jump_count; jump++) {
            float mark = marks[jump * n + athlete];
            int better_count = 0;
            for (int k = 0; k < jump_count; k++) {
                float other = marks[k * n + athlete];
                better_count += other > mark || (other == mark && k < jump);
            }
            if (better_count < KEPT)
                totals[athlete] += mark;
        }
    }
}

/* The sequential program that spring-rows.cu ports, and what makes its input. */
#include "spring-rows.h"

void pull_knots_on_cpu(float *results, const Spring *springs, int spring_count,
                       const float *heights, const float *masses, int n)
{
    for (int i = 0; i < n; i++)
        results[i] = 0;
    for (const Spring *s = springs; s < springs + spring_count; s++) {
        float pull = s->stiffness * (heights[s->b] - heights[s->a]);
        results[s->a] += pull;
        results[s->b] -= pull;
    }
    for (int i = 0; i < n; i++) {
        float force = results[i];
        results[i] = force / masses[i];
    }
}

/* Stores the entry of row i and column j at place e. */
static void put_entry(int *columns, float *values, int e, int i, int j, float entry)
{
    (void)i; // Not every way of storing a column needs it.
    columns[e] = j;
    values[e] = entry;
}

/* A counting sort of the entries by their rows, each of which is filled backwards. */
void make_rows_on_cpu(int *starts, int *columns, float *values, const Spring *springs,
                      int spring_count, int n)
{
    for (int i = 0; i <= n; i++)
        starts[i] = i < n; // The entry on the diagonal.
    for (const Spring *s = springs; s < springs + spring_count; s++) {
        starts[s->a]++;
        starts[s->b]++;
    }
    for (int i = 1; i <= n; i++)
        starts[i] += starts[i - 1];

    for (const Spring *s = springs; s < springs + spring_count; s++) {
        put_entry(columns, values, --starts[s->a], s->a, s->b, s->stiffness);
        put_entry(columns, values, --starts[s->b], s->b, s->a, s->stiffness);
    }
    for (int i = 0; i < n; i++)
        starts[i]--;
    for (int i = 0; i < n; i++) {
        put_entry(columns, values, starts[i], i, i, 0);
        for (int e = starts[i] + 1; e < starts[i + 1]; e++)
            values[starts[i]] -= values[e];
    }

    int first_place = 0;
    for (int i = 0; i <= n; i++)
        starts[i] += first_place;
}

/* The sequential program that conjugate-gradients.cu ports. */
#include <stdlib.h>

#include "conjugate-gradients.h"

/* Row i of A, times v. */
static double row_times(Net net, int i, const double *v)
{
    double sum = net.anchors[i] * v[i];
    for (int e = net.starts[i]; e < net.starts[i + 1]; e++)
        sum += net.values[e] * v[net.columns[e]];
    return sum;
}

/* Element i of b. */
static double load_on(Net net, int i)
{
    return net.loads[i];
}

int settle_on_cpu(double *x, Net net, double limit, int max_steps)
{
    int n = net.n;
    if (n == 0)
        return 0;
    double *r = (double *)calloc(n, 3 * sizeof(double));
    if (!r)
        abort();
    double *p = r + n, *q = p + n;

    for (int i = 0; i < n; i++)
        x[i] *= 0.5;
    double rr = 0;
    for (int i = 0; i < n; i++) {
        p[i] = r[i] = load_on(net, i) - row_times(net, i, x);
        rr += r[i] * r[i];
    }
    double goal = limit * rr;

    int step = 0;
    for (; step < max_steps && rr > goal; step++) {
        double pq = 0;
        for (int i = 0; i < n; i++) {
            q[i] = row_times(net, i, p);
            pq += p[i] * q[i];
        }
        double next_rr = 0;
        for (int i = 0; i < n; i++) {
            x[i] += rr / pq * p[i];
            r[i] -= rr / pq * q[i];
            next_rr += r[i] * r[i];
        }
        for (int i = 0; i < n; i++)
            p[i] = r[i] + next_rr / rr * p[i];
        rr = next_rr;
    }
    free(r);
    return step;
}

/* Conjugate gradients whose sums never leave the device, so the host only queues launches. */
#include "conjugate-gradients.h"
#include "cuda_check.h"

enum { BLOCK_SIZE = 128, WARP_SIZE = 32 };

/* Each step has sums of its own, so none is cleared or moved while another thread may want it. */
typedef struct {
    double *x, *r, *p, *q;
    double *rr, *pq; // By step. rr[step] is from before that step.
    int *step_count;
    double limit;
} Solver;

/* Row i of A, times v. */
static __device__ double row_times(Net net, int i, const double *v)
{
    double sum = net.anchors[i] * v[i];
    for (int e = net.starts[i]; e < net.starts[i + 1]; e++)
        sum += net.values[e] * v[net.columns[e]];
    return sum;
}

/* Element i of b. */
static __device__ double load_on(Net net, int i)
{
    return net.loads[i];
}

/* A step that is skipped leaves the next rr at 0, so all later ones are skipped too. */
static __device__ bool is_settled(Solver s, Net net, int step)
{
    double goal = s.limit * s.rr[0];
    return s.rr[step] <= goal;
}

/* Adds the values of a warp's lanes to the total. All 32 must call it. */
static __device__ void add_warp(double *total, double value)
{
    for (int half = WARP_SIZE / 2; half > 0; half /= 2)
        value += __shfl_down_sync(0xffffffff, value, half);
    if (threadIdx.x % WARP_SIZE == 0)
        atomicAdd(total, value);
}

static __global__ void guess(double *x, Net net)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < net.n)
        x[i] *= 0.5;
}

static __global__ void find_residual(Solver s, Net net)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double r = 0;
    if (i < net.n)
        s.p[i] = s.r[i] = r = load_on(net, i) - row_times(net, i, s.x);
    add_warp(&s.rr[0], r * r);
}

static __global__ void multiply_direction(Solver s, Net net, int step)
{
    if (is_settled(s, net, step))
        return;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double term = 0;
    if (i < net.n) {
        s.q[i] = row_times(net, i, s.p);
        term = s.p[i] * s.q[i];
    }
    add_warp(&s.pq[step], term);
}

static __global__ void advance(Solver s, Net net, int step)
{
    if (is_settled(s, net, step))
        return;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    double distance = s.rr[step] / s.pq[step], r = 0;
    if (i < net.n) {
        s.x[i] += distance * s.p[i];
        s.r[i] = r = s.r[i] - distance * s.q[i];
    }
    add_warp(&s.rr[step + 1], r * r);
    if (i == 0)
        *s.step_count = step + 1;
}

static __global__ void turn(Solver s, Net net, int step)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < net.n && !is_settled(s, net, step))
        s.p[i] = s.r[i] + s.rr[step + 1] / s.rr[step] * s.p[i];
}

int settle(double *d_x, Net net, double limit, int max_steps)
{
    if (net.n == 0)
        return 0; // A launch of no blocks is an error.

    Solver s = {};
    s.x = d_x;
    s.limit = limit;
    size_t sums_bytes = 2 * (max_steps + 1) * sizeof(double);
    CUDA_CHECK(cudaMalloc(&s.r, 3 * sizeof(double) * net.n));
    CUDA_CHECK(cudaMalloc(&s.rr, sums_bytes));
    CUDA_CHECK(cudaMalloc(&s.step_count, sizeof(int)));
    CUDA_CHECK(cudaMemset(s.rr, 0, sums_bytes));
    CUDA_CHECK(cudaMemset(s.step_count, 0, sizeof(int)));
    s.p = s.r + net.n;
    s.q = s.p + net.n;
    s.pq = s.rr + max_steps + 1;

    int block_count = (net.n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    guess<<<block_count, BLOCK_SIZE>>>(d_x, net);
    find_residual<<<block_count, BLOCK_SIZE>>>(s, net);
    for (int step = 0; step < max_steps; step++) {
        multiply_direction<<<block_count, BLOCK_SIZE>>>(s, net, step);
        advance<<<block_count, BLOCK_SIZE>>>(s, net, step);
        turn<<<block_count, BLOCK_SIZE>>>(s, net, step);
    }
    CUDA_CHECK(cudaGetLastError());

    int step_count;
    CUDA_CHECK(cudaMemcpy(&step_count, s.step_count, sizeof(int), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(s.step_count));
    CUDA_CHECK(cudaFree(s.rr));
    CUDA_CHECK(cudaFree(s.r));
    return step_count;
}

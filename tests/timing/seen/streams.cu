// What lies between kernels: copies, overlap, graphs, waits and many launches.
#include "../timed.h"

__global__ void relax(float *values, int rounds)
{
    float x = values[thread_number()];
    for (int round = 0; round < rounds; round++)
        x = 0.5f * x * (1 - x) + 0.25f;
    values[thread_number()] = x;
}

__global__ void halve(float *out, const float *in)
{
    out[thread_number()] = 0.5f * in[thread_number()];
}

const int N = 3 << 19, STREAMS = 3;
const size_t BYTES = N * sizeof(float);

static cudaStream_t streams[STREAMS];

static void copy(float *to, const float *from, size_t n, cudaStream_t stream = 0)
{
    cudaMemcpyAsync(to, from, n * sizeof(float), cudaMemcpyDefault, stream);
}

static void process_chunks(float *values, float *d_values, int chunk_count)
{
    const int n = N / chunk_count;
    for (int chunk = 0; chunk < chunk_count; chunk++) {
        cudaStream_t stream = streams[chunk % STREAMS];
        copy(d_values + chunk * n, values + chunk * n, n, stream);
        relax<<<n / 256, 256, 0, stream>>>(d_values + chunk * n, 8);
        copy(values + chunk * n, d_values + chunk * n, n, stream);
    }
}

static void take_steps(float *d_values, cudaStream_t stream)
{
    for (int step = 0; step < 40; step++)
        relax<<<32, 256, 0, stream>>>(d_values, 4);
}

static void time_copies(float *d_values, float *d_other, float *pinned)
{
    std::vector<float> pageable(N, 0.5f);
    timed("upload/pageable",
          [&] { cudaMemcpy(d_values, pageable.data(), BYTES, cudaMemcpyHostToDevice); });
    timed("upload/pinned", [&] { cudaMemcpy(d_values, pinned, BYTES, cudaMemcpyHostToDevice); });
    timed("download/pageable",
          [&] { cudaMemcpy(pageable.data(), d_values, BYTES / 3, cudaMemcpyDeviceToHost); });
    timed("download/pinned",
          [&] { cudaMemcpy(pinned, d_values, BYTES / 3, cudaMemcpyDeviceToHost); });
    timed("rows/one-by-one", [&] {
        for (int row = 0; row < 48; row++)
            cudaMemcpy(d_values + row * 1024, &pageable[row * 1024], 4096, cudaMemcpyHostToDevice);
    });
    timed("rows/together",
          [&] { cudaMemcpy(d_values, pageable.data(), 48 * 4096, cudaMemcpyHostToDevice); });
    timed("duplicate/by-the-host", [&] {
        copy(pinned, d_values, N);
        copy(d_other, pinned, N);
    });
    timed("duplicate/on-the-card", [&] { copy(d_other, d_values, N); });
    timed("chunks/1", [&] { process_chunks(pinned, d_values, 1); });
    timed("chunks/6", [&] { process_chunks(pinned, d_values, 6); });
    timed("input/pinned", [&] { halve<<<N / 512, 256>>>(d_other, pinned); });
    timed("input/on-the-card", [&] { halve<<<N / 512, 256>>>(d_other, d_values); });
}

static void time_launches(float *d_values)
{
    cudaGraph_t graph;
    cudaGraphExec_t steps;
    cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal);
    take_steps(d_values, streams[0]);
    require(cudaStreamEndCapture(streams[0], &graph), "cudaStreamEndCapture");
    require(cudaGraphInstantiate(&steps, graph), "cudaGraphInstantiate");
    timed("steps/launched", [&] { take_steps(d_values, 0); });
    timed("steps/graph", [&] { cudaGraphLaunch(steps, 0); });
    cudaGraphExecDestroy(steps);
    cudaGraphDestroy(graph);

    for (int stream_count : {1, STREAMS})
        timed(stream_count == 1 ? "small-grids/1-stream" : "small-grids/3-streams", [&] {
            for (int part = 0; part < 6; part++)
                relax<<<8, 64, 0, streams[part % stream_count]>>>(d_values + part * 512, 4000);
        });

    for (int period : {1, 12})
        timed(period == 1 ? "convergence/every-step" : "convergence/at-the-end", [&] {
            float residual;
            for (int step = 1; step <= 12; step++) {
                cudaMemsetAsync(d_values, 0, sizeof(float));
                relax<<<128, 256>>>(d_values, 16);
                if (step % period == 0)
                    cudaMemcpy(&residual, d_values, sizeof residual, cudaMemcpyDeviceToHost);
            }
        });

    timed("scratch/allocated", [&] {
        float *d_scratch;
        require(cudaMalloc(&d_scratch, BYTES), "cudaMalloc");
        halve<<<256, 256>>>(d_scratch, d_values);
        cudaFree(d_scratch);
    });
    timed("scratch/kept", [&] { halve<<<256, 256>>>(d_values + N / 2, d_values); });
}

int main(int argc, char **argv)
{
    choose_cases(argc, argv);
    float *d_values = random_floats(N), *d_other = zeros<float>(N), *pinned;
    require(cudaMallocHost(&pinned, BYTES), "cudaMallocHost");
    std::fill(pinned, pinned + N, 0.5f);
    for (cudaStream_t &stream : streams)
        require(cudaStreamCreate(&stream), "cudaStreamCreate");

    time_copies(d_values, d_other, pinned);
    time_launches(d_values);

    for (cudaStream_t stream : streams)
        cudaStreamDestroy(stream);
    cudaFreeHost(pinned);
}

// Scenes that read the host's clocks. Those that must get a note have the mark "NOTE scene".
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>

#include <chrono>

extern "C" double omp_get_wtime();

__global__ void set(long *x, long value)
{
    *x = value;
}

static long *d_x, x;

static void launch()
{
    set<<<1, 1>>>(d_x, 1);
}

static void download()
{
    cudaMemcpy(&x, d_x, sizeof x, cudaMemcpyDeviceToHost);
}

static void compute()
{
    launch();
    download();
}

static void time_a_loop()
{
    clock_t start = clock();
    for (int i = 0; i < 1000; i++)
        x += rand();
    x += clock() - start;
}

#define SCENE(name) if (strcmp(argv[1], name) == 0)

int main(int, char **argv)
{
    using std::chrono::steady_clock;
    cudaMalloc(&d_x, sizeof x);
    SCENE("chrono")
    {
        for (int run = 0; run < 3; run++) {
            auto start = steady_clock::now();
            compute();
            x += (steady_clock::now() - start).count(); // NOTE chrono
        }
    }
    SCENE("unwaited")
    {
        timeval start, stop;
        gettimeofday(&start, NULL);
        launch();
        gettimeofday(&stop, NULL); // NOTE unwaited
    }
    SCENE("openmp")
    {
        double start = omp_get_wtime();
        compute();
        printf("%f\n", omp_get_wtime() - start); // NOTE openmp
    }
    SCENE("both-sides")
    {
        srand(clock());
        clock_t start = clock();
        compute();
        x += clock() - start; // NOTE both-sides
        time_a_loop();
    }
    SCENE("phases")
    {
        timespec at[4];
        clock_gettime(CLOCK_MONOTONIC, &at[0]);
        cudaMemcpy(d_x, &x, sizeof x, cudaMemcpyHostToDevice);
        clock_gettime(CLOCK_MONOTONIC, &at[1]);
        launch();
        cudaDeviceSynchronize();
        clock_gettime(CLOCK_MONOTONIC, &at[2]); // NOTE phases
        download();
        clock_gettime(CLOCK_MONOTONIC, &at[3]);
    }
    SCENE("seed")
    {
        srand(clock());
        compute();
        time_a_loop();
    }
    SCENE("seeds")
    {
        for (volatile int run = 0; run < 2; run = run + 1)
            set<<<1, 1>>>(d_x, clock());
    }
    SCENE("loops")
    {
        for (int run = 0; run < 3; run++) {
            time_a_loop();
            compute();
        }
    }
    SCENE("timeout")
    {
        auto end = steady_clock::now() + std::chrono::hours(1);
        for (volatile int step = 0; step < 5; step = step + 1) {
            compute();
            if (steady_clock::now() > end)
                return 1;
        }
    }
    cudaFree(d_x);
}

/* Repaints a picture in a few colours, which k-means chooses.
 *
 *     k-means IN.ppm COLOURS ROUNDS OUT.ppm
 *
 * With no arguments it makes up a picture, and writes none. All the arithmetic is in integers, so
 * the results are the same in any order. */
#include <stdio.h>
#include <stdlib.h>

#include "cuda_check.h"

enum { MOST_COLOURS = 256, MOST_ROUNDS = 100, MOST_PIXELS = 1 << 22 };
enum { BLOCK_SIZE = 256, WARP_SIZE = 32 };

typedef struct {
    unsigned char r, g, b;
} Colour;

typedef struct {
    int width, height;
    Colour *pixels; // Row by row.
} Picture;

/* The pixels that chose one colour, added up. */
typedef struct {
    int r, g, b, count;
} Cluster;

/* What one round did. */
typedef struct {
    int moved;                // Pixels that chose another colour than in the round before.
    unsigned long long error; // The sum of each pixel's distance to the colour that it chose.
} Round;

static void fail(const char *what, const char *why)
{
    fprintf(stderr, "k-means: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static void *allocate(size_t count, size_t element_bytes)
{
    void *block = calloc(count, element_bytes);
    if (!block)
        fail("calloc", "out of memory");
    return block;
}

/* Reads a binary PPM file with no comments, and a byte for each channel. */
static Picture read_picture(const char *path)
{
    Picture p = {0, 0, NULL};
    int brightest = 0;
    FILE *file = fopen(path, "rb");
    if (!file)
        fail(path, "cannot be opened");
    if (fscanf(file, "P6 %d %d %d", &p.width, &p.height, &brightest) != 3 || brightest != 255 ||
        fgetc(file) == EOF || p.width < 1 || p.height < 1 || p.width > MOST_PIXELS / p.height)
        fail(path, "is no PPM file of at most 4 million pixels");
    size_t n = (size_t)p.width * p.height;
    p.pixels = (Colour *)allocate(n, sizeof(Colour));
    if (fread(p.pixels, sizeof(Colour), n, file) != n)
        fail(path, "is cut short");
    fclose(file);
    return p;
}

static void write_picture(const char *path, Picture p)
{
    size_t n = (size_t)p.width * p.height;
    FILE *file = fopen(path, "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", p.width, p.height) < 0 ||
        fwrite(p.pixels, sizeof(Colour), n, file) != n || fclose(file) != 0)
        fail(path, "cannot be written");
}

static Picture made_up_picture(void)
{
    Picture p = {128, 96, (Colour *)allocate((size_t)128 * 96, sizeof(Colour))};
    for (int y = 0; y < p.height; y++)
        for (int x = 0; x < p.width; x++) {
            Colour c = {(unsigned char)(2 * x), (unsigned char)(2 * y),
                        (unsigned char)(x * y / 48)};
            p.pixels[y * p.width + x] = c;
        }
    return p;
}

__device__ int distance(Colour a, Colour b)
{
    int r = a.r - b.r, g = a.g - b.g, blue = a.b - b.b;
    return r * r + g * g + blue * blue;
}

__device__ unsigned char mean(int sum, int count)
{
    return (unsigned char)((sum + count / 2) / count);
}

__device__ int warp_sum(int value)
{
    for (int offset = WARP_SIZE / 2; offset > 0; offset /= 2)
        value += __shfl_down_sync(0xffffffff, value, offset);
    return value;
}

__device__ void add_cluster(Cluster *total, Cluster part)
{
    atomicAdd(&total->r, part.r);
    atomicAdd(&total->g, part.g);
    atomicAdd(&total->b, part.b);
    atomicAdd(&total->count, part.count);
}

/* The original's assign and add_up. A thread owns a pixel, and looks after at most one cluster. */
__global__ void assign(const Colour *pixels, int *labels, int n, const Colour *palette, int k,
                       Cluster *clusters, Round *round)
{
    static_assert(BLOCK_SIZE == MOST_COLOURS, "a block needs a thread for each colour");
    __shared__ Colour colours[MOST_COLOURS];
    __shared__ Cluster sums[MOST_COLOURS];
    __shared__ int block_moved, block_error; // 256 distances fit in an int.
    int t = threadIdx.x, i = blockIdx.x * BLOCK_SIZE + t;
    if (t < k)
        colours[t] = palette[t];
    sums[t] = Cluster{0, 0, 0, 0};
    if (t == 0)
        block_moved = block_error = 0;
    __syncthreads(); // The colours are there, and the totals are clear.

    int moved = 0, least = 0;
    if (i < n) {
        Colour pixel = pixels[i];
        int best = 0;
        least = distance(pixel, colours[0]);
        for (int c = 1; c < k; c++) {
            int d = distance(pixel, colours[c]);
            if (d < least) {
                least = d;
                best = c;
            }
        }
        moved = labels[i] != best;
        labels[i] = best;
        add_cluster(&sums[best], Cluster{pixel.r, pixel.g, pixel.b, 1});
    }
    moved = warp_sum(moved);
    least = warp_sum(least);
    if (t % WARP_SIZE == 0) {
        atomicAdd(&block_moved, moved);
        atomicAdd(&block_error, least);
    }
    __syncthreads(); // The block's totals are whole.

    if (sums[t].count)
        add_cluster(&clusters[t], sums[t]);
    if (t == 0) {
        atomicAdd(&round->moved, block_moved);
        atomicAdd(&round->error, (unsigned long long)block_error);
    }
}

/* Returns the colour that a cluster has in the next round. */
__device__ Colour next_colour(Cluster own, Colour colour)
{
    if (own.count == 0)
        return colour;
    colour.r = mean(own.r, own.count);
    colour.g = mean(own.g, own.count);
    colour.b = mean(own.b, own.count);
    return colour;
}

/* A thread owns a colour. It also clears the cluster, which saves a memset in every round. */
__global__ void recolour(Colour *palette, Cluster *clusters)
{
    int c = threadIdx.x;
    palette[c] = next_colour(clusters[c], palette[c]);
    clusters[c] = Cluster{0, 0, 0, 0};
}

__global__ void paint(Colour *pixels, const int *labels, int n, const Colour *palette)
{
    int i = blockIdx.x * BLOCK_SIZE + threadIdx.x;
    if (i < n)
        pixels[i] = palette[labels[i]];
}

/* Improves the palette and repaints the pixels with it. Returns how many rounds that took. */
static int repaint(Colour *pixels, int n, Colour *palette, int k, Round *rounds, int most_rounds)
{
    Colour *d_pixels, *d_palette;
    int *d_labels;
    Cluster *d_clusters;
    Round *d_rounds;
    CUDA_CHECK(cudaMalloc(&d_pixels, n * sizeof(Colour)));
    CUDA_CHECK(cudaMalloc(&d_palette, k * sizeof(Colour)));
    CUDA_CHECK(cudaMalloc(&d_labels, n * sizeof(int)));
    CUDA_CHECK(cudaMalloc(&d_clusters, k * sizeof(Cluster)));
    CUDA_CHECK(cudaMalloc(&d_rounds, most_rounds * sizeof(Round)));
    CUDA_CHECK(cudaMemcpy(d_pixels, pixels, n * sizeof(Colour), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemcpy(d_palette, palette, k * sizeof(Colour), cudaMemcpyHostToDevice));
    CUDA_CHECK(cudaMemset(d_labels, 0xff, n * sizeof(int))); // Every label is -1.
    CUDA_CHECK(cudaMemset(d_clusters, 0, k * sizeof(Cluster)));
    CUDA_CHECK(cudaMemset(d_rounds, 0, most_rounds * sizeof(Round)));

    // A round after one with no move changes nothing, so the host need not wait to see which it is.
    int block_count = (n + BLOCK_SIZE - 1) / BLOCK_SIZE;
    for (int r = 0; r < most_rounds; r++) {
        assign<<<block_count, BLOCK_SIZE>>>(d_pixels, d_labels, n, d_palette, k, d_clusters,
                                            d_rounds + r);
        recolour<<<1, k>>>(d_palette, d_clusters);
    }
    paint<<<block_count, BLOCK_SIZE>>>(d_pixels, d_labels, n, d_palette);
    CUDA_CHECK(cudaGetLastError());

    CUDA_CHECK(cudaMemcpy(pixels, d_pixels, n * sizeof(Colour), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(palette, d_palette, k * sizeof(Colour), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaMemcpy(rounds, d_rounds, most_rounds * sizeof(Round), cudaMemcpyDeviceToHost));
    CUDA_CHECK(cudaFree(d_pixels));
    CUDA_CHECK(cudaFree(d_palette));
    CUDA_CHECK(cudaFree(d_labels));
    CUDA_CHECK(cudaFree(d_clusters));
    CUDA_CHECK(cudaFree(d_rounds));

    int round_count = 1;
    while (round_count < most_rounds && rounds[round_count - 1].moved)
        round_count++;
    return round_count;
}

int main(int argc, char **argv)
{
    if (argc != 1 && argc != 5)
        fail("usage", "k-means IN.ppm COLOURS ROUNDS OUT.ppm");
    int k = argc > 1 ? (int)strtol(argv[2], NULL, 10) : 8;
    int most_rounds = argc > 1 ? (int)strtol(argv[3], NULL, 10) : 10;
    if (k < 1 || k > MOST_COLOURS || most_rounds < 1 || most_rounds > MOST_ROUNDS)
        fail("usage", "there are 1 to 256 colours, and 1 to 100 rounds");
    Picture picture = argc > 1 ? read_picture(argv[1]) : made_up_picture();
    int n = picture.width * picture.height;

    // The first colours are those of pixels at even steps through the picture.
    Colour palette[MOST_COLOURS];
    for (int c = 0; c < k; c++)
        palette[c] = picture.pixels[(long long)c * n / k];

    Round rounds[MOST_ROUNDS];
    int round_count = repaint(picture.pixels, n, palette, k, rounds, most_rounds);

    for (int r = 0; r < round_count; r++)
        printf("round %d: %d moved, error %llu\n", r + 1, rounds[r].moved, rounds[r].error);
    for (int c = 0; c < k; c++)
        printf("colour %d: %d %d %d\n", c, palette[c].r, palette[c].g, palette[c].b);
    if (argc > 1)
        write_picture(argv[4], picture);
    free(picture.pixels);
    return 0;
}

/* Repaints a picture in a few colours, which k-means chooses.
 *
 *     k-means IN.ppm COLOURS ROUNDS OUT.ppm
 *
 * With no arguments it makes up a picture, and writes none. All the arithmetic is in integers, so
 * the results are the same in any order. */
#include <stdio.h>
#include <stdlib.h>

enum { MOST_COLOURS = 256, MOST_ROUNDS = 100, MOST_PIXELS = 1 << 22 };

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

static int distance(Colour a, Colour b)
{
    int r = a.r - b.r, g = a.g - b.g, blue = a.b - b.b;
    return r * r + g * g + blue * blue;
}

static unsigned char mean(int sum, int count)
{
    return (unsigned char)((sum + count / 2) / count);
}

/* Gives each pixel the label of the nearest colour. */
static Round assign(const Colour *pixels, int *labels, int n, const Colour *palette, int k)
{
    Round round = {0, 0};
    for (int i = 0; i < n; i++) {
        int best = 0, least = distance(pixels[i], palette[0]);
        for (int c = 1; c < k; c++) {
            int d = distance(pixels[i], palette[c]);
            if (d < least) {
                least = d;
                best = c;
            }
        }
        round.moved += labels[i] != best;
        round.error += least;
        labels[i] = best;
    }
    return round;
}

static void add_up(const Colour *pixels, const int *labels, int n, Cluster *clusters, int k)
{
    for (int c = 0; c < k; c++)
        clusters[c].r = clusters[c].g = clusters[c].b = clusters[c].count = 0;
    for (int i = 0; i < n; i++) {
        Cluster *own = &clusters[labels[i]];
        own->r += pixels[i].r;
        own->g += pixels[i].g;
        own->b += pixels[i].b;
        own->count++;
    }
}

/* Returns the colour that a cluster has in the next round. */
static Colour next_colour(Cluster own, Colour colour)
{
    if (own.count == 0)
        return colour;
    colour.r = mean(own.r, own.count);
    colour.g = mean(own.g, own.count);
    colour.b = mean(own.b, own.count);
    return colour;
}

/* Improves the palette and repaints the pixels with it. Returns how many rounds that took. */
static int repaint(Colour *pixels, int n, Colour *palette, int k, Round *rounds, int most_rounds)
{
    Cluster clusters[MOST_COLOURS];
    int *labels = (int *)allocate(n, sizeof(int));
    for (int i = 0; i < n; i++)
        labels[i] = -1;

    int round_count = 0;
    while (round_count < most_rounds) {
        rounds[round_count] = assign(pixels, labels, n, palette, k);
        add_up(pixels, labels, n, clusters, k);
        for (int c = 0; c < k; c++)
            palette[c] = next_colour(clusters[c], palette[c]);
        if (rounds[round_count++].moved == 0)
            break;
    }

    for (int i = 0; i < n; i++)
        pixels[i] = palette[labels[i]];
    free(labels);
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

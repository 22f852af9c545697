/* Draws a scene of balls, discs and boxes, with shadows and mirrors.
 *
 *     ray-caster SCENE WIDTH HEIGHT BOUNCES OUT.ppm
 */
#include <stdio.h>
#include <stdlib.h>

#include "scene.h"

enum { LONGEST_SIDE = 8192, MOST_BOUNCES = 16 };

void fail(const char *what, const char *why)
{
    fprintf(stderr, "ray-caster: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

static int read_number(const char *word, int least, int most)
{
    long number = strtol(word, NULL, 10);
    if (number < least || number > most)
        fail(word, "a side is 1 to 8192 pixels, and there are 0 to 16 bounces");
    return (int)number;
}

int main(int argc, char **argv)
{
    if (argc != 6)
        fail("usage", "ray-caster SCENE WIDTH HEIGHT BOUNCES OUT.ppm");
    Picture p = {read_number(argv[2], 1, LONGEST_SIDE), read_number(argv[3], 1, LONGEST_SIDE),
                 read_number(argv[4], 0, MOST_BOUNCES), NULL};
    Scene scene = read_scene(argv[1]);
    size_t n = (size_t)p.width * p.height;
    p.pixels = (unsigned char *)malloc(3 * n);
    if (!p.pixels)
        fail("malloc", "out of memory");

    printf("mean brightness %.11f\n", render(&scene, p));

    FILE *file = fopen(argv[5], "wb");
    if (!file || fprintf(file, "P6\n%d %d\n255\n", p.width, p.height) < 0 ||
        fwrite(p.pixels, 3, n, file) != n || fclose(file) != 0)
        fail(argv[5], "cannot be written");
    free(p.pixels);
    free(scene.shapes);
    return 0;
}

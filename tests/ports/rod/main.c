/* rod N STEPS: reads N temperatures, and prints every hundredth after so many steps. */
#include <stdio.h>
#include <stdlib.h>

#include "cool.h"

int main(int argc, char **argv)
{
    int n = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0;
    if (n < 1)
        return 2;
    float *heat = (float *)malloc(n * sizeof(float));
    char line[64];
    for (int i = 0; i < n; i++)
        heat[i] = fgets(line, sizeof line, stdin) ? strtof(line, NULL) : 0;
    cool(heat, n, (int)strtol(argv[2], NULL, 10));
    for (int i = 0; i < n; i += 100)
        printf("%s %d: %.6f\n", LABEL, i, heat[i]);
    free(heat);
    return 0;
}

/* The sequential program that image-filter.cu ports. */
#include <math.h>
#include <stdlib.h>

#include "image-filter.h"

/* The pixel at (x, y), which may lie any distance outside the image. */
static float pixel(const float *image, int width, int height, int x, int y)
{
    x = x < 0 ? 0 : x < width ? x : width - 1;
    y = y < 0 ? 0 : y < height ? y : height - 1;
    return image[y * width + x];
}

void filter_image_on_cpu(float *filtered, const float *image, const float *weights, int width,
                         int height)
{
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            float sum = 0;
            for (int dy = -FILTER_RADIUS; dy <= FILTER_RADIUS; dy++)
                for (int dx = -FILTER_RADIUS; dx <= FILTER_RADIUS; dx++) {
                    int w = (FILTER_RADIUS + dy) * FILTER_SIDE + FILTER_RADIUS + dx;
                    sum += weights[w] * pixel(image, width, height, x + dx, y + dy);
                }
            filtered[y * width + x] = sum;
        }
}

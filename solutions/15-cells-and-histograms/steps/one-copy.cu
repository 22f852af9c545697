/* The first step of fast-histogram: wide loads, and one counter for each value in a block. */
#define COPY_COUNT 1
#include "../fast-histogram.cu"

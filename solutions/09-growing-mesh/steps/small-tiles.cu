/* The first step of fast-compact: one pass, in tiles of 2048 words. */
#define WORDS_PER_THREAD 4
#define STATUS_SPACING 1
#include "../fast-compact.cu"

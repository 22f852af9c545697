/* The second step of fast-compact: large tiles, whose statuses still lie side by side. */
#define STATUS_SPACING 1
#include "../fast-compact.cu"

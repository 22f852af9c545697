// Says: cannot be used to initialize
// Says: Add a cast
#include <stdlib.h>
int main(void)
{
    float *heights = malloc(100 * sizeof(float)); // FAULT
    free(heights);
}

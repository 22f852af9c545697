/* Port rough-ground.original.c. Read rough-ground.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/rough-ground */
#include "cuda_check.h"
#include "rough-ground.h"

void survey(float *const *roughness, float *efforts, const float *const *heights, int nx, int ny,
            const Route *routes, int route_count)
{
    // TODO: Do both of the original's loops on the GPU.
}

/* Port starlight.original.c. Read starlight.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/starlight */
#include "cuda_check.h"
#include "starlight.h"

void starlight(float *d_brightness, const Place *d_places, int n, const Cluster *root)
{
    // TODO: Take the tree to the device, and walk it there.
}

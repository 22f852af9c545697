/* Port next-season.original.c. Read next-season.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/next-season */
#include "cuda_check.h"
#include "next-season.h"

Herd next_season(Herd herd)
{
    // TODO: Make the new herd on the device.
    return {NULL, 0};
}

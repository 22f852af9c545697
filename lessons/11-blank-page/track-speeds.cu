/* Port track-speeds.original.c. Read track-speeds.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/track-speeds */
#include "cuda_check.h"
#include "track-speeds.h"

void track_speeds(float *d_speeds, const float *d_track, float interval, int n)
{
    // TODO: Write a kernel above this function, and launch it here.
}

/* Port phone-signals.original.c. Read phone-signals.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/phone-signals */
#include "cuda_check.h"
#include "phone-signals.h"

// TODO: Define struct Network, and write these four functions and their kernels.

Network *network_create(const Phone *d_phones, int n, const Mast *d_masts, int mast_count)
{
    return NULL;
}

void network_tick(Network *network, const int *d_serving, float seconds)
{
}

void network_read(const Network *network, Phone *d_phones)
{
}

void network_free(Network *network)
{
}

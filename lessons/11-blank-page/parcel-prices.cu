/* Port parcel-prices.original.c. Read parcel-prices.md first.
 *
 * Check with:  build/bin/warpup check 11-blank-page/parcel-prices */
#include "cuda_check.h"
#include "parcel-prices.h"

float *parcel_prices(const Parcel *parcels, int n, const Tariff *tariffs, int zone_count)
{
    // TODO: Take the work to the GPU, and bring the prices back.
    return NULL;
}

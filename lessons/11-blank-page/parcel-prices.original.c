/* The sequential program that parcel-prices.cu ports. */
#include <math.h>
#include <stdlib.h>

#include "parcel-prices.h"

static float bulk_of(Parcel p)
{
    return p.length * p.width * p.height / 5000;
}

static float price_of(Parcel p, const Tariff *tariffs, int zone_count)
{
    int zone = p.zone;
    if (zone >= zone_count)
        zone = zone_count - 1;
    Tariff tariff = tariffs[zone];
    float kilos = fmaxf(p.weight, bulk_of(p));
    return tariff.base + tariff.per_kilo * kilos;
}

float *parcel_prices_on_cpu(const Parcel *parcels, int n, const Tariff *tariffs, int zone_count)
{
    float *prices = (float *)malloc(n * sizeof *prices);
    if (n > 0 && !prices)
        abort();
    for (int i = 0; i < n; i++)
        prices[i] = price_of(parcels[i], tariffs, zone_count);
    return prices;
}

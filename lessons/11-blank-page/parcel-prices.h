/* Parcels, and what it costs to send them. parcel-prices.md has the rules. */
#pragma once
#include "c_linkage.h"

typedef struct {
    float length, width, height; // Centimetres.
    float weight;                // Kilos.
    int zone;                    // Where it is going, from 0 up.
} Parcel;

typedef struct {
    float base, per_kilo;
} Tariff;

/* parcel-prices.original.c: returns the prices of n >= 0 parcels, in an array that the caller
 * releases with free. There is a tariff for each of zone_count >= 1 zones. */
C_LINKAGE float *parcel_prices_on_cpu(const Parcel *parcels, int n, const Tariff *tariffs,
                                      int zone_count);

/* parcel-prices.cu: the same, worked out on the GPU. All three arrays are still the host's. */
C_LINKAGE float *parcel_prices(const Parcel *parcels, int n, const Tariff *tariffs, int zone_count);

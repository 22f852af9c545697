/** @file device.h
 *  @brief The settings of the one simulated device. */
#pragma once
#include "sim/runtime/api.h"

/** @return What `cudaDeviceSetLimit` last set, or the default. */
size_t device_limit(enum cudaLimit limit);

/** @file slow.h
 *  @brief Finds what makes a launch slow, and what mending each cause would save. */
#pragma once
#include "sim/timing/demands.h"
#include "sim/timing/slow_notes.h"

/** Fills @p found, which has a zeroed element for each ::slow_cause. */
void slow_causes_find(const launch_demands *d, const prediction *whole, const launch *l,
                      slowness *found);

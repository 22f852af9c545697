/** @file rod_step.h
 *  @brief The step that the rod's benchmark takes. */
#pragma once
#include "queued.h"

#define ROD_RATE 0.25f

C_LINKAGE Step queue_rod_step;

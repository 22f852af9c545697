/** @file screen.h
 *  @brief The race check's observer::part. */
#pragma once
#include "sim/exec/observer.h"

extern const observer race_screen;

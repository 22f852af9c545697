/** @file host_clocks.h
 *  @brief Notes a program that times launches by the host's clock, which here times the simulator.
 */
#pragma once
#include <stdbool.h>

/** Watches the clocks that this thread reads. */
void host_clocks_watch(void);
/** This thread has issued a launch; or else a copy, a fill or an allocation. */
void host_clocks_see(bool is_launch);
/** Makes the note, if there is one, as the program ends. */
void host_clocks_conclude(void);

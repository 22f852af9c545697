/** @file signals.h
 *  @brief Catches what host code does wrong: faults, aborts and endless loops. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/** Installs the handlers, and starts the timer of ::SIM_ENV_HOST_SECONDS. */
void signals_install(void);
/** Stops or restarts that timer, round a kernel. */
void signals_pause_host_limit(bool pauses);
/** Ends the process with a finding if the time is up. The timer cannot, inside the runtime. */
void signals_enforce_host_limit(void);
/** Copies as memmove does. @return False if an address was invalid; a part may have been copied. */
bool signals_try_copy(void *to, const void *from, size_t size_bytes);

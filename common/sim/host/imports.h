/** @file imports.h
 *  @brief Tells from the dynamic symbols of the program and its libraries what they may call. */
#pragma once
#include <stdbool.h>

/** @return Whether a loaded object other than the simulator has a symbol with @p name in it. */
bool host_imports(const char *name);

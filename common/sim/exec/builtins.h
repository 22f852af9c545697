/** @file builtins.h
 *  @brief The functions that the driver gives to device code: printf, assert, malloc and free. */
#pragma once
#include "sim/exec/machine.h"

/** @return Whether the driver, and not the program, defines a function of that name. */
bool builtin_named(const char *name);
/** Runs the call at which @p p stands, of a function that has no body. */
void builtin_call(warp *w, const path *p, const ptx_function *callee);

/** Appends the string at @p address. @return False after raising a fault. */
bool device_string(const warp *w, const path *p, unsigned lane, uint64_t address, size_t limit,
                   text *out);
/** Appends what printf prints for the format and the packed arguments at those addresses.
 *  @return How many arguments it used. */
int device_printf(const warp *w, const path *p, unsigned lane, uint64_t format, uint64_t arguments,
                  text *out);

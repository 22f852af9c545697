/** @file tool.h
 *  @brief Starts a program of the toolchain, unseen by the user's program. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

/** @param input Its stdin, or -1 for the socket that is returned.
 *  @return A socket that is its stdout, and its stderr if @p keeps_errors; or NULL. If it cannot
 *          start, reading finds the end at once. */
FILE *tool_start(char *const *arguments, int input, bool keeps_errors);

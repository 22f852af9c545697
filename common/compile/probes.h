/** @file probes.h
 *  @brief Has nvcc build with the probes of `common/probes`, and keeps them out of its messages. */
#pragma once
#include "base/process.h"
#include "machine/setup.h"

/** Every piece of text that a probe adds to a line lies between these. */
#define PROBE_OPEN "/*warpup<*/"
#define PROBE_CLOSE "/*>*/"

/** With this no temporary has the place of a local variable, so debug information tells its size.
 */
#define PROBES_STACK_OPTION "-fstack-reuse=named_vars"

/** Names the folder in which the same program may keep precompiled headers. */
#define PRECOMPILED_FOLDER_VARIABLE "WARPUP_PRECOMPILED"
/** If this is set it does not wait to meet the same headers a second time. */
#define PRECOMPILE_AT_ONCE_VARIABLE "WARPUP_PRECOMPILE_AT_ONCE"

#define PROBES_LEFT_OUT(side)                                                                  \
    "warpup: note: this file's " side " code cannot be built with probes, so unset variables " \
    "and indices of its arrays are not checked.\n"

/** @return The option for nvcc. */
const char *probes_option(pool *p, const setup *s);
/** @return @p command without that option. */
string_list probes_removed(pool *p, const setup *s, const string_list *command);
/** Runs a compiler on our stdin and stdout. Its complaints are held back as the result's output, in
 *  case another attempt does better. */
process_result probes_attempt(pool *p, const string_list *command);
/** @return Whether the compiler, which failed with @p log, may have failed over a probe. */
bool probes_may_be_at_fault(const char *log);
/** @return @p log, with the lines that it quotes as they were written. */
const char *probes_hidden(pool *p, const char *log);

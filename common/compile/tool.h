/** @file tool.h
 *  @brief Runs a compiler or a linker once, and tells whose fault a failure is. */
#pragma once
#include "machine/setup.h"

typedef enum {
    STEP_DONE,
    STEP_REJECTED, /**< The tool found a mistake in the code. */
    STEP_BROKEN    /**< The tool could not run or finish, which is not the code's fault. */
} step_status;

typedef struct {
    step_status status;
    const char *product; /**< A file in the cache, whose name changes if its contents do. */
    const char *log;     /**< What the tool printed, also when it is remembered. Never NULL. */
    string_list inputs;  /**< The source and its headers, after compiling. */
} step;

/** In setup::common, the start of the names of headers that are among what a compiler read, though
 *  no source includes them. */
#define LEAN_HEADERS "/compile/without_"

/** Runs @p command with @p more_arguments, up to a NULL. In setup::confined it can read the
 *  course's headers and the files that it is given, and write only in @p scratch.
 *  @return The status and the log. */
step tool_run(pool *p, const setup *s, const char *scratch, const string_list *command,
              const char *const *more_arguments);
/** Runs @p command, a compiler and its flags, on @p source. It writes @p object, and in @p rule
 *  Make rules that list what it read. */
step tool_compile(pool *p, const setup *s, const char *scratch, const string_list *command,
                  const char *source, const char *object, const char *rule);

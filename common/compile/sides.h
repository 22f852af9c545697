/** @file sides.h
 *  @brief Compiles the host's side of a `.cu` file and the device's at once, which nvcc cannot. */
#pragma once
#include "base/process.h"
#include "machine/setup.h"

/** What the Make rules that compilers write are for. */
#define RULE_TARGET "draft"

/** @return How many compilers this machine has the cores and the memory for, or WARPUP_JOBS. */
int sides_job_limit(void);
/** Gives in @p request the arguments and variables that do as @p command does, an `nvcc -c` of one
 *  file. They work in @p scratch, and write in @p rule Make rules that list what they read.
 *  @return false if nvcc must do it itself: in a sandbox, on a small machine, or with steps that
 *          are not the usual ones. */
bool sides_plan(pool *p, const setup *s, const char *scratch, const string_list *command,
                const char *rule, process_request *request);

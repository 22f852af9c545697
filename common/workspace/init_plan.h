/** @file init_plan.h
 *  @brief What `warpup init` has decided, before it writes anything. */
#pragma once
#include "course/assignment.h"

typedef struct {
    const char *old_file; /**< The text of the `assignment.ini` that is there, or NULL. */
    assignment rules;
    exercise_list before; /**< What was set. */
    exercise_list after;  /**< What will be. */
    string_list new_ids;  /**< Those of `--lessons` that set something more. */
    string_list outdated; /**< Files of another variant that hold no work. */
} init_plan;

/** @file compare.h
 *  @brief Runs a program beside its port, and finds where they first differ.
 *
 *  Both run at once, and send their checkpoints through pipes, so only one of each is ever held.
 *  The port is stopped at the first difference. On the simulator it is then run again up to that
 *  point, to find the element's writer. */
#pragma once
#include "run/execute.h"

typedef struct {
    string_list original; /**< The program, then its arguments. */
    run_request port;     /**< Its scratch folder serves all runs. */
    double tolerance;     /**< Relative; or negative, for the default of tolerance.h. */
    bool is_unfused;      /**< The port is known to be built with `-fmad=false`. */
} compare_request;

/** End it with execution_free() on #ran. */
typedef struct {
    execution ran;  /**< The port's. Its trouble is set if the set-up is broken. */
    findings found; /**< The simulator's, and then any `wrong-result`. */
    /** Why nothing can be said, through a fault of the original or of the programs' use; or NULL.
     */
    const char *refusal;
    const char *agreement; /**< A sentence or two on what was found to agree, or "". */
} compare_result;

compare_result compare_programs(pool *p, const setup *s, const compare_request *request);
/** Runs the port again as @p how says, with the same input and with its checkpoints on, but with
 *  nothing shown or kept. `how.scratch` must be that of the comparison. */
execution compare_repeat_port(pool *p, const setup *s, run_request how);

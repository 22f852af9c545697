/** @file port.h
 *  @brief Judges a whole program against its C original. docs/ports.md has the rules. */
#pragma once
#include "judge/verdict.h"

/** What a step of host code adds to a port's predicted time. */
enum { HOST_STEP_NS = 1 };

/** The three programs behind a verdict on a port. */
typedef struct {
    const char *judge; /**< It only makes the cases. */
    const char *original, *port;
} port_programs;

/** As answers_build(), for the port @p x. A Makefile is the first of its answers. */
answer_program port_build(pool *p, const setup *s, const backend *target, const origin *from,
                          const exercise *x);
/** Builds the original of @p x so that it counts its steps. A mistake in it is trouble. */
build_result port_build_original(pool *p, const setup *s, const exercise *x);

/** Runs the cases, and fills the findings and the credit of @p v, and what @p options ask for.
 *  @return NULL, or why there is no verdict. */
const char *port_judge(pool *p, const setup *s, const check_options *options,
                       const port_programs *programs, verdict *v);

/** Runs @p program, the port @p x, on what a demo has prepared in @p files, and leaves there what
 * it wrote. @return NULL, with @p found set; or why it could not be run. */
const char *port_demonstrate(pool *p, const setup *s, const exercise *x, const char *program,
                             const trial_files *files, run_request how, findings *found);

/** The file in port_run::folder that holds what was printed to stdout. */
#define PORT_STDOUT_FILE ".stdout"

/** Fills verdict::profile. */
void port_profile(pool *p, const setup *s, const check_options *options,
                  const port_programs *programs, verdict *v);

/** One case, and what runs it. */
typedef struct {
    pool *memory;
    const setup *site;
    const exercise *subject;
    const records *cases;
    int index; /**< From 0. */
} port_case;

/** One program's run of a case. End it with port_run_free(). */
typedef struct {
    execution ran;      /**< Its output is the program's stderr. */
    const char *folder; /**< Holds what it read and wrote; NULL if that could not be made. */
    counters spent;     /**< With the host's steps in its predicted time. */
} port_run;

/** Runs @p program as @p how says, but with the arguments, files and streams of @p c. */
port_run port_run_case(const port_case *c, const char *program, run_request how);
void port_run_free(port_run *r);
/** @return NULL, or a finding's words for the first place where @p port wrote something else. */
const char *port_first_difference(const port_case *c, const port_run *original,
                                  const port_run *port);
/** @return The start of what @p r printed to stdout, and then to stderr. */
const char *port_printed(pool *p, const port_run *r);
/** @return How a shell would run the case, after the program's name. */
const char *port_command_line(const port_case *c);
/** Writes the input files of @p c into @p folder. @return Whether that worked. */
bool port_write_inputs(const port_case *c, const char *folder);

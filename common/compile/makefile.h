/** @file makefile.h
 *  @brief Learns from a Makefile which sources make its program, and with what options.
 *
 *  Make is only asked what it would run. The program is then built as any other is, so nothing that
 *  the Makefile says can take away the checks or the counting. */
#pragma once
#include "compile/build.h"

/** What a Makefile's last link is made of. */
typedef struct {
    step_status status;
    const char *words;   /**< Unless it is ::STEP_DONE: a finding's, or the trouble. */
    string_list sources; /**< Their names. `x.c.cu` stands for `x.c`, compiled as CUDA. */
} makefile_plan;

/** Reads @p makefile, in setup::confined if that is set. It sees only copies of the files called
 *  @p names beside it. The options that matter are added to @p request. */
makefile_plan makefile_read(pool *p, const setup *s, const char *makefile, const string_list *names,
                            build_request *request);

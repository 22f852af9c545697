/** @file build.h
 *  @brief Turns sources into a program for the simulator, for a card, or for the host alone. */
#pragma once
#include "compile/cache.h"
#include "compile/nvcc.h"
#include "findings/finding.h"
#include "machine/gpu.h"

/** What to build. Every path is absolute. */
typedef struct {
    const backend *target;    /**< NULL for a judge or a demo, which uses no CUDA. */
    string_list user_sources; /**< A mistake in these is a finding. */
    string_list own_sources;  /**< The lesson's: a mistake in these is a broken set-up. */
    string_list flags;        /**< -D, -I and -O, for every source. */
    string_list libraries;    /**< NAME for each `lib/libwarpup-NAME.a`. The first has the main. */
    string_list nvcc_flags;   /**< The user's other options. With any, nvcc does the link. */
    string_list host_flags;   /**< What those pass to the host's compiler. */
    string_list link_inputs;  /**< The user's objects and libraries. */
    nvcc_target architecture; /**< For the simulator; `{0}` is the PTX of the oldest card. */
    bool counts_host_steps;   /**< In the user's sources: see ::COUNTER_HOST_STEPS. */
} build_request;

typedef struct {
    step_status status;
    const char *program;    /**< With ::STEP_DONE. Its name changes whenever its code does. */
    findings errors;        /**< With ::STEP_REJECTED: one `build-error`. */
    const char *trouble;    /**< With ::STEP_BROKEN: what went wrong. */
    const char *warnings;   /**< What the compiler said of the user's sources. Never NULL. */
    string_list user_files; /**< Those sources, and their headers other than the system's. */
} build_result;

build_result build_program(pool *p, const setup *s, const build_request *request);

/** @file setup.h
 *  @brief Where the course, the toolkit and Warpup's own libraries are. */
#pragma once
#include <stdbool.h>

#include "base/pool.h"

typedef struct sandbox sandbox; /**< See sandbox.h. */

/** Every path is absolute. */
typedef struct {
    const char *self;  /**< The running `warpup`. */
    const char *build; /**< The folder above it, which `make` filled. */
    const char *root;  /**< The course: it holds `lessons/`. */
    const char *common;
    const char *workspace; /**< Holds the student's `lessons/`. In a clone it is #root. */
    const char *cache;     /**< Where builds and verdicts are kept. */
    const char *simulator;
    const char *prober; /**< The program of `common/probes`. */
    const char *here;   /**< The current folder, or "" if it is gone. */
    const char *nvcc;
    const char *ptxas;        /**< The simulator asks it for a kernel's registers. */
    const char *nvcc_version; /**< Such as "13.0.88". */
    const char *cuda_include;
    const char *cuda_lib;
    const char *toolkit_id;  /**< Changes when the toolkit or the host compiler does. */
    string_list link_flags;  /**< From WARPUP_LDFLAGS. */
    const sandbox *confined; /**< Where answers are built and run; NULL if they are trusted. */
    bool expects_edits;      /**< What is compiled now will soon be again, slightly changed. */
    bool is_installed;       /**< By `make install`: nothing under #root may be written. */
    /** The workspace's `assignment.ini`, or NULL outside a workspace. #workspace is then #root. */
    const char *assignment_file;
} setup;

/** Fills @p s from what `make` wrote and from the environment.
 *  @return NULL, or a sentence that says what is broken and what to do. */
const char *setup_locate(pool *p, setup *s);
/** Makes the cache, and settles this process's limits. @return As setup_locate(). */
const char *setup_prepare(pool *p, setup *s);
/** @return @p s without its sandbox, for the course's own code. */
const setup *setup_unconfined(pool *p, const setup *s);
/** @return The absolute path of @p relative in the workspace if it is there, else in the course. */
const char *setup_nearest_copy(pool *p, const setup *s, const char *relative);
/** @return A sentence that says how to build or install Warpup again, with @p settings for make. */
const char *setup_remedy(pool *p, const setup *s, const char *settings);
/** @return A new folder for one job's files, which the caller removes; or NULL, with errno set. */
const char *setup_scratch_folder(pool *p, const setup *s);
/** @return A sentence that says why the cache could not be written, from errno. */
const char *setup_cache_trouble(pool *p, const setup *s);

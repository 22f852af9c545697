/** @file bundle.h
 *  @brief Writes all that a classroom platform needs to grade an assignment.
 *
 *  docs/platforms.md lists the files of each bundle. */
#pragma once
#include "report/report.h"

/** One bundle in the making. After the first thing that goes wrong, nothing more is added. */
typedef struct {
    const report_context *context; /**< Its memory, the set-up and the course. */
    const assignment *rules;
    unsigned time_limit_seconds; /**< What the platform allows for one submission. */
    const char *image;           /**< The name of PrairieLearn's Docker image. */
    const char *folder;          /**< The draft. Every other path is from here. */
    const char *trouble;         /**< What went wrong, or NULL. */
} bundle;

typedef struct {
    const char *name; /**< As `warpup export` takes it. */
    void (*fill)(bundle *b);
    bool has_secret;        /**< Students must not see the bundle. */
    bool hides_assignment;  /**< They never see its `assignment.ini`. */
    bool takes_loose_files; /**< Submissions have no folders. */
    bool has_image;         /**< The teacher builds and names a Docker image. */
    unsigned usual_seconds; /**< The time for a submission, unless the teacher changes it. */
    unsigned most_seconds;  /**< The most that a teacher can ask for. */
    const char *advice;     /**< What the teacher does with the bundle. */
} platform;

#define PLATFORM_NAMES "gradescope, prairielearn, classroom50, github"

const platform *platform_named(const char *name);

/** Fills @p b, whose folder is not yet set, for @p where. The bundle appears whole or not at all
 *  at @p path: as a zip if that ends in `.zip`, and otherwise as a folder. It replaces nothing but
 *  an empty folder. @return NULL, or what went wrong. */
const char *bundle_write(bundle *b, const platform *where, const char *path);

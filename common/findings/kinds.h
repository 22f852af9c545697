/** @file kinds.h
 *  @brief The one table of the kinds of finding. docs/findings.md is tested against it. */
#pragma once
#include <stdbool.h>

#include "findings/topics.h"

/** Each has a section in docs/findings.md, in this order. */
typedef enum {
    KIND_HOST_ACCESS,
    KIND_HOST_POINTER,
    KIND_NULL_POINTER,
    KIND_OUT_OF_BOUNDS,
    KIND_STACK_OVERFLOW,
    KIND_MISALIGNED,
    KIND_USE_AFTER_FREE,
    KIND_BAD_FREE,
    KIND_LEAK,
    KIND_UNINITIALIZED,
    KIND_BAD_COPY,
    KIND_BAD_ARGUMENT,
    KIND_BAD_LAUNCH,
    KIND_BAD_ARITHMETIC,
    KIND_BAD_COMPARATOR,
    KIND_RACE,
    KIND_DIVERGENT_BARRIER,
    KIND_MISSING_SYNC,
    KIND_NO_PROGRESS,
    KIND_UNSUPPORTED,
    KIND_BUILD_ERROR,
    KIND_CRASH,
    KIND_WRONG_RESULT,
    KIND_OVER_BUDGET,
    KIND_NOT_ON_GPU,
    KIND_NOT_A_NUMBER,
    KIND_SUSPICIOUS,
    KIND_OFF_TOPIC,
    KIND_SLOW,
    KIND_COUNT
} finding_kind;

typedef enum {
    EFFECT_VOIDS_RESULTS, /**< The code is wrong, and results that match are luck. */
    EFFECT_FAILS,         /**< The code is wrong, but results that match still earn their credit. */
    EFFECT_CANNOT_JUDGE,  /**< The fault is Warpup's. */
    EFFECT_NOTE,          /**< It is worth a look, and changes no status and no score. */
} kind_effect;

typedef struct {
    const char *name;  /**< Released: scripts and manifests spell it. */
    const char *topic; /**< What to study, unless a finding names something closer. */
    kind_effect effect;
    const char *nudge; /**< What `warpup hint` asks the student about it, or NULL. */
} kind_row;

extern const kind_row kinds[KIND_COUNT];

bool kind_named(const char *name, finding_kind *kind);

static inline bool kind_is_note(finding_kind kind)
{
    return kinds[kind].effect == EFFECT_NOTE;
}

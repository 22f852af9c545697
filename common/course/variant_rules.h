/** @file variant_rules.h
 *  @brief What an `assignment.ini` says about variants, and so which variant is whose. */
#pragma once
#include "base/ini.h"

/** Start from `{0}`. Strings are NULL if they are not set. */
typedef struct {
    bool is_on;
    const char *secret;  /**< Only in the teacher's file. */
    string_list names;   /**< Likewise. Pairs: a submission's name, and that given to `init`. */
    const char *student; /**< Only in a student's workspace. */
    const char *key;     /**< Likewise, and only if there is a secret, which it does not reveal. */
} variant_rules;

/** Somebody who has a variant of each exercise. */
typedef struct {
    const char *name; /**< From student_name_plain(). */
    const char *key;  /**< It decides the variants. */
} variant_holder;

bool variant_rules_has_key(const char *key);
/** Reads @p entry, which has such a key. @return NULL, or what is wrong with it. */
const char *variant_rules_read(pool *p, variant_rules *rules, const ini_entry *entry);
/** Reads @p entry of the section `[names]`. @return NULL, or what is wrong with it. */
const char *variant_rules_read_name(pool *p, variant_rules *rules, const ini_entry *entry);
/** @return NULL, or why the settings do not go together. */
const char *variant_rules_flaw(const variant_rules *rules);
/** @return The lines that stand above the first section. */
const char *variant_rules_top(pool *p, const variant_rules *rules);
/** @return The section `[names]`, or "". */
const char *variant_rules_names(pool *p, const variant_rules *rules);
/** @return The name that `[names]` gives for the submission @p name, or NULL. */
const char *variant_rules_listed(pool *p, const variant_rules *rules, const char *name);
/** @return Whether @p rules hold what students are not to see. */
bool variant_rules_are_private(const variant_rules *rules);

/** Fills @p holder for the student called @p name, or for whom `[names]` says that is.
 *  @return NULL, or why @p rules cannot tell. */
const char *variant_holder_named(pool *p, const variant_rules *rules, const char *name,
                                 variant_holder *holder);
/** @return What the workspace of @p holder is told of @p rules. */
variant_rules variant_rules_for(const variant_rules *rules, const variant_holder *holder);

/** @file declaration.h
 *  @brief What a manifest says of an exercise's inputs, cases, call and results, in place of a
 *  judge and a driver in C. docs/declaring-an-exercise.md has the format. */
#pragma once
#include "base/ini.h"

/** The keys of a declaration. The first six declare variables. */
typedef enum {
    KEY_LET,
    KEY_INPUT,
    KEY_IN_OUT,
    KEY_WORKSPACE,
    KEY_OUTPUT,
    KEY_SCRATCH,
    KEY_PREPARE,
    KEY_INCLUDE,
    KEY_JUDGE_INCLUDE,
    KEY_FIELDS,
    KEY_CASE_TITLE,
    KEY_CASES,
    KEY_SIGNATURE,
    KEY_PART,
    KEY_CALL,
    KEY_UNCOUNTED,
    KEY_ORIGINAL,
    KEY_TOLERANCE,
    KEY_CHECK,
    KEY_EXPLAIN,
    KEY_ARGUMENTS,
    KEY_INPUT_FILE,
} clause_key;

/** One variable, one case, or one line of another key. What it does not have is NULL or empty. */
typedef struct {
    clause_key key;
    int line;               /**< In the manifest. */
    bool is_inherited;      /**< It came by `like`, and gives way to the section's own. */
    const char *name;       /**< Of a variable; otherwise the label before a colon. */
    const char *identifier; /**< Of a variable in C: its name, with underscores for dots. */
    const char *type;       /**< Of a variable, or of its elements. */
    string_list sizes;      /**< Of an array, the slowest first. One is "" if `prepare` adds it. */
    const char *words;      /**< For the student, between their quotes. */
    const char *code;       /**< A value, a condition or statements. */
    string_list names;      /**< Of the variables that a case sets. */
    string_list values;     /**< One for each of #names. */
} clause;

/** Clauses in the order written. Start from `{0}`. */
typedef struct {
    clause *clauses; /**< They live in a pool. */
    size_t clause_count;
} declaration;

// NOLINTBEGIN(bugprone-macro-parentheses): an argument is the name of the loop's variable.
#define EACH_CLAUSE(c, d) \
    for (const clause *c = (d)->clauses; c != (d)->clauses + (d)->clause_count; c++)
#define EACH_OF(c, d, wanted) \
    for (const clause *c = declaration_next(d, wanted, NULL); c; c = declaration_next(d, wanted, c))
// NOLINTEND(bugprone-macro-parentheses)

bool declaration_has_key(const char *name);
/** Adds @p entry to @p d. @return NULL, or what is wrong with it, as that its key is unknown. */
const char *declaration_add(pool *p, declaration *d, const ini_entry *entry);
/** Starts @p d, which is empty, as a copy of @p model. */
void declaration_inherit(pool *p, declaration *d, const declaration *model);
/** Adds what @p d leaves unsaid: the numbers that only its cases name, and the call that its
 *  signature implies. @p has_judge is whether a file in C judges the results.
 *  @return NULL, or why it could not tell a wrong answer from a right one. */
const char *declaration_complete(pool *p, declaration *d, bool has_judge);
/** Likewise for a port, of which only the inputs are declared. */
const char *declaration_complete_inputs(pool *p, declaration *d);

/** @return The first clause with @p key after @p last, or from the start if that is NULL. */
const clause *declaration_next(const declaration *d, clause_key key, const clause *last);
/** @return The clause with @p key that is labelled @p name, or else one with no label, or NULL. */
const clause *declaration_for(const declaration *d, clause_key key, const char *name);
bool clause_is_variable(const clause *c);
/** @return Whether the original sets @p c, so that the student's must come out the same. */
bool declaration_compares(const declaration *d, const clause *c);

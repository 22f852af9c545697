/** @file lesson.h
 *  @brief A lesson and its exercises. */
#pragma once
#include "course/budget.h"
#include "course/choice.h"
#include "course/declaration.h"

typedef struct lesson lesson; /**< Declared early, since an exercise points back at it. */

/** How much a student is given. */
typedef enum {
    EXERCISE_MEND,  /**< A program with a mistake, or a gap of a few lines. */
    EXERCISE_WRITE, /**< A signature, the C original and an empty file. */
    EXERCISE_PORT,  /**< A whole C program, and nothing else. */
    EXERCISE_KIND_COUNT
} exercise_kind;

/** One file that a student edits. */
typedef struct {
    const lesson *parent;
    const char *name;          /**< Such as "struct-of-arrays". */
    const char *id;            /**< Such as "05-aos-to-soa/struct-of-arrays". */
    const char *title;         /**< One line. */
    const char *file;          /**< The starter's name; or a port's FOLDER/Makefile. */
    const char *starter_fails; /**< The kind of the starter's first finding. */
    string_list hints;         /**< Three, from a nudge to nearly the code. */
    string_list links;         /**< More sources, from the course's root. */
    budget *budgets;           /**< All must hold. */
    size_t budget_count;
    off_topic_rule *off_topic; /**< Those of the lesson, and then its own. */
    size_t off_topic_count;
    int min_inputs_read;      /**< Per cent. */
    int min_outputs_computed; /**< Per cent. */
    int min_threads;          /**< Over which the work must be spread. */
    bool is_optional;         /**< A student is led to it only after all the others. */
    bool needs_rdc;           /**< Its kernels launch kernels. */
    exercise_kind kind;
    const char *program;      /**< A port's original, from the lesson's folder. */
    string_list output_files; /**< What that writes, besides stdout. */
    int max_host_work;        /**< Per cent of the original's steps. */
    declaration declared;     /**< Empty if its judge and driver are both written in C. */
    choice_list choices;      /**< None if it has no variants. */
    const char *holder;       /**< The student whose variant this is, or NULL. */
    const char *variant_code; /**< With #holder: see variant_label::code. */
} exercise;

/** The course grows by editions, and what was set or numbered under one must not change. */
enum { NEWEST_EDITION = 2 };

/** An option of `warpup demo` that one lesson adds. Each takes a value. */
typedef struct {
    const char *name;       /**< Without dashes. */
    const char *value_name; /**< Such as "X,Y". */
    const char *help;       /**< One line. */
} demo_option_spec;

typedef struct {
    string_list uses;          /**< Names of exercises; none if the lesson has no demo. */
    const char *about;         /**< One sentence. */
    string_list links;         /**< More sources, from the course's root. */
    demo_option_spec *options; /**< Besides "input" and "out". */
    size_t option_count;
} demo_spec;

struct lesson {
    const char *name;     /**< Such as "05-aos-to-soa". */
    const char *number;   /**< Such as "05"; but #name if an earlier edition has that number. */
    int edition;          /**< That in which it joined the course. A teacher's own has 1. */
    const char *folder;   /**< Its absolute path. */
    const char *manifest; /**< The text of its `lesson.ini`. */
    const char *title;    /**< One line. */
    string_list topics;   /**< What it teaches. */
    exercise *exercises;  /**< In the order in which to do them. */
    size_t exercise_count;
    demo_spec demo;
    const lesson *published; /**< If this is a variant, the lesson that it was made from. */
    string_list rewritten; /**< The files in which it differs from that, from the course's root. */
};

const exercise *lesson_exercise(const lesson *l, const char *name);
/** @return "mend", "write" or "port". */
const char *exercise_kind_name(exercise_kind kind);
/** @return Whether @p test holds for some budget of @p e. */
bool exercise_has_budget(const exercise *e, bool (*test)(const budget *));
/** @return Whether @p e is CUDA, and not plain C. */
bool exercise_uses_device(const exercise *e);

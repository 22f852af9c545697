/** @file spec.h
 *  @brief A lesson's benchmarks, as its `harness/bench.ini` describes them. */
#pragma once
#include "course/course.h"

typedef enum {
    ROLE_ORIGINAL, /**< Sequential C. */
    ROLE_PLAIN,    /**< An ordinary exercise's solution. */
    ROLE_TUNED,    /**< A "go fast" exercise's solution. */
    ROLE_PEER,     /**< A library's. */
    ROLE_OTHER,    /**< Any other step or baseline. */
    ROLE_STUDENT,  /**< The student's answers in place of the solutions. No manifest names it. */
    ROLE_COUNT
} version_role;

/** One way to do a benchmark's work. docs/writing-a-lesson.md describes each key. */
typedef struct {
    const char *name, *title;
    const char *entry; /**< The name given to BENCH_ENTRY(). */
    version_role role;
    exercise_list uses;  /**< Whose answers it is built from. */
    string_list links;   /**< More sources, from the course's root. */
    const char *library; /**< One of the toolkit's that it calls, such as "cublas"; or NULL. */
    int largest;         /**< The size above which it is left out, or 0. */
    bool on_host, needs_rdc, needs_gpu, has_student_row;
} version_spec;

typedef enum {
    TARGET_SPEED,   /**< At least so many times the other's speed. */
    TARGET_TIME,    /**< At most so many times the other's time. */
    TARGET_REPEATS, /**< The same bits on every run. */
    TARGET_KIND_COUNT
} target_kind;

typedef struct {
    target_kind kind;
    const char *version;
    const char *against; /**< Another version, "copy", or NULL with ::TARGET_REPEATS. */
    double limit;        /**< For the ratio. */
} target_spec;

typedef struct {
    const lesson *parent;
    const char *name, *id; /**< Such as "update" and "05-aos-to-soa/update". */
    const char *title, *unit;
    const char *file;     /**< Its source's name in `harness/`. */
    int predicted_size;   /**< On the simulator, when times are predicted; 0 for the default. */
    int size, small_size; /**< On a large enough card, and on the simulator. */
    int device_bytes, host_bytes; /**< For each element. The first is 0 if it never uses CUDA. */
    bool compares_bits;
    string_list links; /**< Sources that the file itself calls, from the course's root. */
    version_spec *versions;
    target_spec *targets;
    size_t version_count, target_count;
} bench_spec;

/** Start from `{0}`. */
typedef struct {
    bench_spec *items;
    size_t count;
} bench_list;

extern const char *const version_role_names[ROLE_COUNT];
extern const char *const target_kind_names[TARGET_KIND_COUNT];

/** Adds to @p list the benchmarks of @p l that the manifest @p contents describes.
 *  @return NULL, or a message with the file, the line and what is wrong. */
const char *bench_spec_parse(pool *p, const lesson *l, const char *contents, bench_list *list);
/** As bench_spec_parse(), from the lesson's folder. A lesson need have no benchmarks. */
const char *bench_spec_load(pool *p, const lesson *l, bench_list *list);
/** Picks from @p all, in order, what @p ids name: a benchmark, as in `05/update`; a lesson; or an
 *  exercise, for the benchmarks that use it. No IDs mean everything.
 *  @return NULL, or a message that says which ID names nothing. */
const char *bench_select(pool *p, const course *c, const bench_list *all, const string_list *ids,
                         bench_list *chosen);

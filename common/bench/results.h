/** @file results.h
 *  @brief What a run of `warpup bench` found, and its tables, JSON and chart. A figure that is
 * unknown is NaN. */
#pragma once
#include "bench/spec.h"

typedef enum {
    OUTCOME_TIMED,   /**< Its results were right, and it has a time. */
    OUTCOME_COUNTED, /**< Its results were right on the simulator, and it has counts. */
    OUTCOME_SKIPPED, /**< It was not run. */
    OUTCOME_WRONG,   /**< Its results were wrong. */
    OUTCOME_FAILED,  /**< It did not build, or did not get to the end. */
    OUTCOME_COUNT
} outcome;

typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } yes_or_no;

/** A number from bench_set_figure(). */
typedef struct {
    const char *name;
    double value;
} named_figure;

typedef struct {
    const char *name, *title;
    version_role role;
    bool on_host;
    outcome status;
    const char *reason; /**< Why it was neither timed nor counted, or NULL. */
    int run_count;
    double ms, min_ms, max_ms; /**< Of the timed runs: the median, the quickest, the slowest. */
    double predicted_ms;       /**< With ::OUTCOME_COUNTED, and never beside those. */
    double bytes, step_count;  /**< Of one run. */
    yes_or_no same_bits;       /**< Whether every run gave the same results exactly. */
    counters spent;            /**< With ::OUTCOME_COUNTED. */
    named_figure *figures;
    size_t figure_count;
    /** From bench_derive(). The speedup is over the first original. */
    double step_ms, steps_s, gb_s, copy_percent, speedup, sectors, bytes_copied;
} version_result;

typedef struct {
    const char *id, *title;
    const char *work;           /**< Such as "2^27 particles". */
    int size, full_size;        /**< That was run, and that the targets are set for. */
    bool was_shrunk;            /**< Memory was short, so #size is less than was asked for. */
    double copy_bytes, copy_ms; /**< Read plus written by the copy, and its median time. */
    double copy_gb_s;           /**< From bench_derive(). */
    const char *trouble;        /**< Why nothing could be run, or NULL. */
    version_result *versions;
    target_spec *targets;
    size_t version_count, target_count;
} bench_result;

typedef struct {
    const char *device;        /**< The card's name, or NULL on the simulator. */
    const char *no_gpu;        /**< On the simulator, why. */
    const char *predicted_for; /**< On the simulator, the name of a card; or NULL. */
    const char *processor, *nvcc_version;
    bench_result *benchmarks;
    size_t benchmark_count;
} bench_report;

extern const char *const outcome_names[OUTCOME_COUNT];

/** Makes @p v a row with @p status, for @p reason, and with no figure. */
void version_clear(version_result *v, outcome status, const char *reason);
version_result *bench_version(const bench_result *b, const char *name);
/** Works out the ratios and sums of @p b from what was measured. */
void bench_derive(bench_result *b);
double bench_target_ratio(const bench_result *b, const target_spec *t);
yes_or_no bench_target_met(const bench_result *b, const target_spec *t);

/** The version of the JSON, which is also the format of the recorded runs. */
#define BENCH_JSON_VERSION 1

/** @return @p number with three significant digits or more, and no exponent; "" for NaN. */
const char *bench_show_number(pool *p, double number);
/** @return @p size, as a power of two if it is a large one. */
const char *bench_show_size(pool *p, int size);
const char *bench_show_place(pool *p, const bench_report *report);

void bench_print_heading(pool *p, FILE *out, const bench_report *report);
void bench_print_table(pool *p, FILE *out, const bench_result *b);
/** Prints the JSON that docs/benchmarks.md describes. */
void bench_print_json(FILE *out, const bench_report *report);
/** Fills @p report from such JSON. @return NULL, or what is wrong with @p contents. */
const char *bench_read_json(pool *p, const char *contents, bench_report *report);
/** Draws a bar for each version, as an SVG file. @return False, with errno set, if that failed. */
bool bench_draw_chart(pool *p, const bench_report *report, const char *path);

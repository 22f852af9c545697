/** @file results.h
 *  @brief What a run of `warpup bench` found. A figure that is unknown is NaN. */
#pragma once
#include "bench/spec.h"
#include "sim/report/counters.h"

/** What became of a version. */
typedef enum {
    OUTCOME_TIMED,   /**< Its results were right, and it has a time. */
    OUTCOME_COUNTED, /**< Its results were right on the simulator, and it has counts. */
    OUTCOME_SKIPPED, /**< It was not run. */
    OUTCOME_WRONG,   /**< Its results were wrong. */
    OUTCOME_FAILED,  /**< It did not build, or did not get to the end. */
    OUTCOME_COUNT
} outcome;

/** An answer that may be missing. */
typedef enum { ANSWER_UNKNOWN, ANSWER_NO, ANSWER_YES } yes_or_no;

/** A number from bench_set_figure(). */
typedef struct {
    const char *name; /**< Such as "worst_error". */
    double value;     /**< The last that was given. */
} named_figure;

/** One row of a table. */
typedef struct {
    const char *name;      /**< Such as "tuned" or "your-tuned". */
    const char *title;     /**< A few words. */
    version_role role;     /**< What it is there for. */
    bool on_host;          /**< It ran on the CPU. */
    outcome status;        /**< What became of it. */
    const char *reason;    /**< Why it was neither timed nor counted, or NULL. */
    int run_count;         /**< Of timed runs. */
    double ms;             /**< Their median. */
    double min_ms;         /**< The quickest. */
    double max_ms;         /**< The slowest. */
    double bytes;          /**< That a run must read and write. */
    double step_count;     /**< In a run. */
    yes_or_no same_bits;   /**< Whether every run gave the same results exactly. */
    counters spent;        /**< With ::OUTCOME_COUNTED. */
    named_figure *figures; /**< The benchmark's own. */
    size_t figure_count;   /**< Of #figures. */
} version_result;

/** One table. */
typedef struct {
    const char *id;           /**< Such as "05-aos-to-soa/update". */
    const char *title;        /**< One line. */
    const char *work;         /**< Such as "2^27 particles". */
    int size;                 /**< That was run. */
    int full_size;            /**< That the targets are set for. */
    bool was_shrunk;          /**< Memory was short, so #size is less than was asked for. */
    double copy_bytes;        /**< Read plus written by the copy that was measured. */
    double copy_ms;           /**< Its median. */
    const char *trouble;      /**< Why nothing could be run, or NULL. */
    version_result *versions; /**< In order. */
    size_t version_count;     /**< Of #versions. */
    target_spec *targets;     /**< Judged by bench_target_ratio() and bench_target_met(). */
    size_t target_count;      /**< Of #targets. */
} bench_result;

/** A whole run. */
typedef struct {
    const char *device;       /**< The card's name, or NULL on the simulator. */
    const char *no_gpu;       /**< On the simulator, why. */
    const char *processor;    /**< The host's. */
    const char *nvcc_version; /**< Such as "13.0.88". */
    bench_result *benchmarks; /**< In the course's order. */
    size_t benchmark_count;   /**< Of #benchmarks. */
} bench_report;

/** The names of ::outcome, in order. */
extern const char *const outcome_names[OUTCOME_COUNT];

/** Makes @p v a row with @p status, for @p reason, and with no figure. */
void version_clear(version_result *v, outcome status, const char *reason);
/** @return The bandwidth of @p v, in GB/s. */
double version_gb_s(const version_result *v);
/** @return How many steps @p v takes in a second. */
double version_steps_s(const version_result *v);
/** @return The time of one step of @p v, or of a run if it has no steps. */
double version_step_ms(const version_result *v);

/** @return The version of @p b that is called @p name, or NULL. */
const version_result *bench_version(const bench_result *b, const char *name);
/** @return The bandwidth of the copy, in GB/s. */
double bench_copy_gb_s(const bench_result *b);
/** @return The bandwidth of @p v, in per cent of the copy's. NaN on the host. */
double bench_copy_percent(const bench_result *b, const version_result *v);
/** @return How many times faster @p v is than the first original. */
double bench_speedup(const bench_result *b, const version_result *v);
/** @return The ratio that @p t limits. */
double bench_target_ratio(const bench_result *b, const target_spec *t);
/** @return Whether @p t is met. */
yes_or_no bench_target_met(const bench_result *b, const target_spec *t);

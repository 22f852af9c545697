/** @file state.h
 *  @brief The inside of a ::bench, which the parts of a benchmark's process share. */
#pragma once
#include <stdio.h>

#include "bench/bench.h"

/** Where a block of memory is, and what it is for. */
typedef enum { BLOCK_HOST, BLOCK_DEVICE, BLOCK_OUTPUT } block_kind;

/** Memory that the benchmark asked for. */
typedef struct {
    block_kind kind;   /**< How to release it. */
    void *data;        /**< Its first byte. */
    size_t size_bytes; /**< At least 1. */
} bench_block;

/** One benchmark, being run. */
struct bench {
    const char *name;    /**< Of its section. */
    int size;            /**< After shrinking. */
    FILE *log;           /**< Gets what is found out, in the syntax of ini.h. */
    void *work;          /**< From bench_prepare(). */
    bench_block *blocks; /**< Oldest first. */
    size_t block_count;  /**< Of #blocks. */
    bool has_failed;     /**< Whether the present version has. */
};

/** Adds `key = value` to the log at once, so that a crash loses none of it. */
void bench_log(bench *b, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/** Releases all but the oldest @p kept_count blocks. */
void bench_release(bench *b, size_t kept_count);
/** Calls @p step, unless it is NULL, and releases the memory that it asked for. */
void bench_call(bench *b, bench_step *step);
/** Fills every array from bench_output() with 0xff. */
void bench_poison_outputs(bench *b);
/** @return A hash of all those arrays. */
uint64_t bench_hash_outputs(bench *b);

/** Warms up, times runs of @p entry, and logs their median. The device is idle afterwards.
 *  @param b The benchmark.
 *  @param entry What to time.
 *  @param on_host Whether to use the host's clock, and not CUDA's events.
 *  @param first_ms What a first run took by the wall clock. */
void bench_time(bench *b, const bench_entry *entry, bool on_host, double first_ms);
/** Times a copy within the device that fits in @p free_bytes, and logs it. */
void bench_time_copy(bench *b, double free_bytes);
/** @return Milliseconds by the host's clock, from some fixed moment. */
double bench_now_ms(void);

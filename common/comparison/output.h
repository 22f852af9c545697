/** @file output.h
 *  @brief Compares what two programs printed: words exactly, and numbers as numbers.
 *
 *  Spaces and line ends only part one from the next. The files are read as streams. */
#pragma once
#include "base/pool.h"

typedef struct {
    const char *original, *port;
    const char *up, *down; /**< The original's under the other roundings, or both NULL. */
    double tolerance;      /**< The user's, or negative. */
    bool is_last_word;     /**< There will be no #up and #down, so precision must be guessed. */
    double absolute;       /**< Besides a #tolerance that is not negative. */
    const char *name;      /**< Of the file, or NULL for stdout. */
} output_files;

typedef struct {
    const char *words;      /**< The first difference, as a finding's; or NULL. */
    bool is_of_numbers;     /**< So the other roundings may yet excuse it. */
    long long number_count; /**< That agree, before any difference. */
    long long word_count;   /**< Likewise. */
} output_verdict;

output_verdict output_compare(pool *p, const output_files *files);

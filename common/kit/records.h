/** @file records.h
 *  @brief The files through which judge, driver and `warpup` talk. Lessons do not use this header.
 *
 *  A file is a run of records in the machine's byte order. It is written and read by one build of
 *  Warpup, and is no stored format. */
#pragma once
#include <stdint.h>

#include "base/pool.h"

/** The word that fills results before the student's code runs: NaN, and a negative int. */
#define RECORD_POISON 0xffdeadbeU
/** The largest file that is read, or that a student's process may write. */
#define RECORD_FILE_LIMIT_BYTES ((size_t)1 << 30)

/** A driver prints this as each trial begins. */
#define RECORD_CASE_MARK "\036warpup: next case\036\n"

typedef enum {
    RECORD_TITLE,       /**< From the judge: the trial's name for the student. */
    RECORD_INT,         /**< From the judge: an input. */
    RECORD_FLOAT,       /**< From the judge: an input. */
    RECORD_ARRAY,       /**< From the judge: an input. */
    RECORD_READY,       /**< From the driver: the device works, so what follows is the student's. */
    RECORD_STARTED,     /**< From the driver: the trial has begun. */
    RECORD_RESULT,      /**< From the driver. */
    RECORD_ECHO,        /**< From the driver: a read-only input, as it was afterwards. */
    RECORD_FINISHED,    /**< From the driver: every result of the trial has been sent. */
    RECORD_PASSED,      /**< From the judge. */
    RECORD_FAILED,      /**< From the judge: a message, then lines of detail. */
    RECORD_FINDING,     /**< In the cache: one member of a finding. */
    RECORD_CASE_DETAIL, /**< From the judge: the pattern and the inputs of the first failure. */
    RECORD_GO_ON,       /**< From `warpup`: run every trial whatever is found, on spoiled memory. */
    RECORD_ELEMENT,     /**< From the judge: the ::wrong_element of a trial that failed. */
    RECORD_CELLS,       /**< From the judge: the ::compared_cells of the first trial that failed. */
    RECORD_SKIP,        /**< From `warpup`: leave this trial out. */
    RECORD_FILE /**< From the judge: an input file of a port; with no name, its arguments. */
} record_kind;

typedef struct {
    record_kind kind;
    int trial;         /**< Which trial it belongs to, from 0. */
    const char *name;  /**< Never NULL. */
    void *bytes;       /**< Aligned for any type, and followed by a NUL. */
    size_t size_bytes; /**< Without that NUL. */
} record;

/** Records in order. Start from `{0}`. */
typedef struct {
    record *items; /**< They live in a pool. */
    size_t count;
} records;

/** Adds a record. @return Its bytes: a copy of @p bytes, or zeros if that is NULL. */
void *records_add(pool *p, records *list, record_kind kind, int trial, const char *name,
                  const void *bytes, size_t size_bytes);
/** @return The last such record, or NULL. */
const record *records_find(const records *list, record_kind kind, int trial, const char *name);
/** @return How many trials, from 0 and without a gap, have a nameless record of @p kind. */
int records_count_trials(const records *list, record_kind kind);

/** Appends @p r to an open file, and flushes it. @return Whether that worked. */
bool record_write(FILE *file, const record *r);
/** Replaces the file @p path. @return Whether that worked; if not, errno says why. */
bool records_save(const records *list, const char *path);
/** @return The records of a file, up to the first that is damaged. None if it cannot be read. */
records records_load(pool *p, const char *path);
void record_poison(void *bytes, size_t size_bytes);

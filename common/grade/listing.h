/** @file listing.h
 *  @brief Lists the files of a submission that could be answers. */
#pragma once
#include <stdbool.h>

#include "base/pool.h"

/** The most files and folders that are looked at. */
#define LISTING_LIMIT 20000

/** What a submission holds. Paths are from #top, and sorted within each folder. */
typedef struct {
    const char *top;      /**< Its real path. */
    string_list files;    /**< With links to files that lie inside it. */
    string_list outbound; /**< Links that lead out of it, or nowhere. */
    bool is_too_large;    /**< It is past ::LISTING_LIMIT, and the lists are not whole. */
    const char *trouble;  /**< Why a folder could not be read, or NULL. */
} listing;

/** Walks @p folder. It follows no link to a folder, and leaves out what a clone of the course
 *  brings with it: hidden files, `build`, `harness`, `solutions` and `tests`. */
listing listing_of(pool *p, const char *folder);

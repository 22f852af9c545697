/** @file filler.h
 *  @brief Adds files to a user's folder without losing any, and notes what it did.
 *
 *  Paths are from that folder. A function that cannot read or write says why and exits. */
#pragma once
#include "cli/cli.h"

/** Set #owner and #folder, and zero the rest. */
typedef struct {
    cli *owner;          /**< Its pool holds the notes. */
    const char *folder;  /**< What is filled. It need not exist. */
    size_t added_count;  /**< Of the files that were missing. */
    string_list kept;    /**< Files that were there with other contents, and stay so. */
    string_list updated; /**< For each file that was replaced: its path, and that of its copy. */
} filler;

/** @return The contents of @p path, or NULL if there is no readable file. @p size_bytes may be
 * NULL. */
const char *filler_read(const filler *f, const char *path, size_t *size_bytes);
/** Writes @p path, unless something of that name is there. */
void filler_add(filler *f, const char *path, const char *bytes, size_t size_bytes);
/** As filler_add(), with the contents of the course's file @p source, which is absolute. */
void filler_copy(filler *f, const char *path, const char *source);
/** As filler_add(), but a file with other contents is replaced, after a copy of it is saved. */
void filler_update(filler *f, const char *path, const char *bytes, size_t size_bytes);
/** @return The contents of the course's file @p source. @p size_bytes may be NULL. */
const char *filler_read_source(const filler *f, const char *source, size_t *size_bytes);
/** Prints what was updated and what was kept. */
void filler_print_notes(const filler *f);

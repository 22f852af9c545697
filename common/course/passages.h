/** @file passages.h
 *  @brief Reads a `.variants` file, and rewrites a lesson's files as it says.
 *
 *  docs/variants.md has the format. */
#pragma once
#include "course/manifest.h"

/** A stretch of a file that varies. */
typedef struct {
    size_t start, end;  /**< In the public text. */
    const char *words;  /**< What takes its place; NULL if it stays. */
    const char *source; /**< The file and line that say so. */
} replacement;

/** One file of a lesson, in memory. */
typedef struct {
    const char *path; /**< From the course's root. */
    const char *bytes;
    size_t size_bytes;
    replacement *replacements;
    size_t replacement_count;
} lesson_file;

typedef struct {
    lesson_file *items;
    size_t count;
} lesson_files;

/** @return The file at @p path from the course's root, or NULL. */
lesson_file *lesson_files_find(const lesson_files *files, const char *path);
/** Notes in @p files what @p variant of @p e replaces, by the `.variants` file @p source. Every
 *  passage is looked for, whichever the variant. @return NULL, or the line and what is wrong. */
const char *passages_mark(pool *p, const exercise *e, size_t variant, const lesson_file *source,
                          lesson_files *files);
/** Makes the replacements that are noted in @p file. @return Whether there were any to make. */
bool passages_apply(pool *p, lesson_file *file);

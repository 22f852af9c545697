/** @file roster.h
 *  @brief Who is in the class: one student for each folder or zip. */
#pragma once
#include "base/pool.h"

/** The most students in one folder. */
#define ROSTER_LIMIT 20000

/** One student. */
typedef struct {
    const char *name; /**< Of the folder, or of the zip without ".zip". It may hold anything. */
    const char *key;  /**< The name if it makes a harmless file name; or one made from it. */
    const char *submission; /**< An absolute path. */
} student;

/** Something in the class's folder that is nobody's submission. */
typedef struct {
    const char *name;   /**< Of the file or folder. */
    const char *reason; /**< Why it gets no row. */
} stray;

/** One class. */
typedef struct {
    student *students;    /**< In the order of their files' names. */
    size_t student_count; /**< Of #students. */
    stray *strays;        /**< In the same order. */
    size_t stray_count;   /**< Of #strays. */
} roster;

/** Lists the submissions in @p folder, but for the folder @p out. Both paths are real.
 *  @return NULL, or why @p folder holds no class. */
const char *roster_read(pool *p, const char *folder, const char *out, roster *r);
/** @return The student called @p name, who handed in @p submission. */
student student_named(pool *p, const char *name, const char *submission);
/** @return The seed of the cases of the student called @p name. */
unsigned long long student_seed(const char *secret, const char *name);

/** @file falling.h
 *  @brief What the demos of falling particles share: where they start, and the picture. */
#pragma once
#include "kit/demo.h"

/** One particle's journey. */
typedef struct {
    float x;        /**< Metres. */
    float y;        /**< Its height at the start, in metres. */
    float velocity; /**< Metres a second, downwards. */
    float y_after;  /**< Its height at the end. */
} falling;

/** Reads positions from the options "input" and "columns", or makes a cloud, and gives each
 *  particle a random velocity. @return The particles, which live in @p t; @p n is set. */
falling *falling_prepare(const demo *d, trial *t, int *n);
/** Reports how far @p n particles fell in @p seconds, and draws them if "out" is given. */
void falling_present(demo *d, const falling *particles, int n, double seconds);

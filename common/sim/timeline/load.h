/** @file load.h
 *  @brief How much of each part of the card is taken at each moment, by the work placed so far. */
#pragma once
#include <stddef.h>

/** What pieces of work that run together must share. */
typedef enum {
    PART_PLACES,     /**< For resident blocks. */
    PART_PROCESSORS, /**< Their busiest unit. */
    PART_MEMORY,     /**< L2 and DRAM. */
    PART_LAUNCHER,   /**< It starts the grids that kernels launch. */
    PART_UPLOADER,   /**< This and the next are the copy engines. */
    PART_DOWNLOADER,
    PART_LINK, /**< To the host, both ways together. */
    PART_COUNT
} card_part;

typedef struct {
    double ns;                   /**< By itself. */
    double needs_ns[PART_COUNT]; /**< For how long it would keep the whole of each part. */
} piece;

/** Start from `{0}`. */
typedef struct {
    struct load_step *steps;
    size_t count;
    double start_ns; /**< What is earlier has been forgotten, and nothing can be placed there. */
} load_history;

/** Runs @p p from @p *start_ns on, as fast as earlier pieces leave room for. If they leave none,
 *  that moves on. @return When it ends. */
double load_place(load_history *l, const piece *p, double *start_ns);

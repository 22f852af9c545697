/** @file pieces.h
 *  @brief What each kind of work costs to start, and what it then takes of the card. */
#pragma once
#include "findings/prediction.h"
#include "sim/report/routes.h"
#include "sim/timeline/load.h"

/** Work that follows another engine's must wait for a handover. */
typedef enum { ENGINE_NONE, ENGINE_KERNELS, ENGINE_UP, ENGINE_DOWN, ENGINE_HOST } engine;

typedef struct {
    engine engine;
    double alone_ns; /**< What two events around it show, besides the work itself. */
    double issue_ns; /**< For which the call keeps the host. */
    double gap_ns;   /**< After earlier work of the same engine, if it was queued behind that. */
} overhead;

/** A call of cuBLAS or cuRAND. */
typedef struct {
    double size_bytes;    /**< Read and written. */
    double multiply_adds; /**< Of a product of matrices. */
    unsigned element_bytes;
    unsigned pass_count; /**< Kernels and copies, one after the other. */
} library_work;

overhead overhead_of_launch(void);
overhead overhead_of_transfer(transfer_size t);

piece piece_of_grid(const prediction *p);
piece piece_of_transfer(transfer_size t);
piece piece_of_library(library_work w);

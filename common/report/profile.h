/** @file profile.h
 *  @brief What the parts of the page of `--profile` share. */
#pragma once
#include "report/report.h"

enum { PROFILE_WIDTH = 80 };

/** @return @p name, without its namespaces and template arguments if it is wider than @p width. */
const char *profile_kernel_name(pool *p, const char *name, size_t width);
/** @return Such as "main.cu:12". */
const char *profile_place(pool *p, const char *file, int line);

/** Adds the keys that a launch and a kernel both have. */
void profile_json_prediction(json *j, const prediction *time);

/** These two need sim_report::card. */
void profile_print_times(const report_context *c, FILE *out, const sim_report *report);
void profile_json_times(const report_context *c, json *j, const sim_report *report);

/** Where a kernel stands on the roofline. */
typedef struct {
    double operations_per_byte, gflop_s;
    double roof_gflop_s; /**< The most that the card could do at so many operations a byte. */
} roofline_point;

roofline_point roofline_place(const sim_card *card, const prediction *time);
/** Draws the first of @p kernels as A, the next as B, and so on. */
void roofline_print(pool *p, FILE *out, const sim_card *card, const sim_kernel *kernels,
                    size_t count);

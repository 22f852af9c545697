/* A run as bars. They show speed, not time: beside the time of C, all others would be hairlines. */
#include <math.h>
#include <string.h>

#include "bench/results.h"
#include "demo/svg.h"
#include "findings/time_words.h"

enum { WIDTH = 850, MARGIN = 14, HEADING_HEIGHT = 58, ROW_HEIGHT = 24, FOOT_HEIGHT = 26 };
enum { BARS_X = 290, BARS_WIDTH = 290, BAR_HEIGHT = 16 };
enum { REASON_LIMIT = 76 }; // Characters that fit where the bar would be.

static const char *const ink = "#1f2933", *const faint_ink = "#616e7c";
static const char *const role_colours[ROLE_COUNT] = {"#7b8794", "#3b7dd8", "#1e8e5a",
                                                     "#8a5cc2", "#a9c4ea", "#e08a1e"};

static double length_of(const version_result *v)
{
    if (isfinite(v->predicted_ms))
        return fmax(v->step_count, 1) / v->predicted_ms;
    return v->status == OUTCOME_TIMED ? 1 / v->step_ms : v->sectors;
}

static const char *label_of(pool *p, const version_result *v)
{
    if (v->reason)
        return pool_format(p, "%s: %.*s", outcome_names[v->status],
                           (int)fmin(REASON_LIMIT, (double)strcspn(v->reason, "\n")), v->reason);
    if (isfinite(v->predicted_ms))
        return pool_format(p, "predicted: %s", time_in_words(p, 1e6 * v->predicted_ms));
    if (v->status == OUTCOME_COUNTED)
        return v->on_host
                   ? "all on the host"
                   : pool_format(p, "%.0f sectors, %.0f bytes copied", v->sectors, v->bytes_copied);
    const char *label = pool_format(p, "%s ms", bench_show_number(p, v->ms));
    if (v->same_bits != ANSWER_UNKNOWN)
        return pool_format(p, "%s, bits %s", label, v->same_bits == ANSWER_YES ? "repeat" : "vary");
    if (isfinite(v->copy_percent))
        return pool_format(p, "%s, %s%% of the copy", label, bench_show_number(p, v->copy_percent));
    if (isfinite(v->steps_s))
        return pool_format(p, "%s steps a second", bench_show_number(p, v->steps_s));
    return label;
}

static void draw_benchmark(pool *p, svg *picture, const bench_result *b, double y)
{
    double longest = 0;
    bool is_timed = false, is_predicted = false;
    for (const version_result *v = b->versions; v < b->versions + b->version_count; v++) {
        longest = fmax(longest, length_of(v));
        is_predicted = is_predicted || isfinite(v->predicted_ms);
        is_timed = is_timed || v->status == OUTCOME_TIMED;
    }
    svg_label(picture, MARGIN, y + 26, 15, ink, "%s: %s", b->title, b->work);
    svg_label(picture, MARGIN, y + 45, 12, faint_ink, "%s. %s", b->id,
              b->trouble     ? "It could not be run."
              : is_predicted ? "Predicted, not measured. A bar is a speed, so longer is faster."
              : is_timed     ? "A bar is a speed, so longer is faster."
                             : "A bar is the sectors that kernels touched, not a time.");
    y += HEADING_HEIGHT;
    for (size_t i = 0; i < b->version_count; i++) {
        const version_result *v = &b->versions[i];
        double top = y + (double)i * ROW_HEIGHT, width = 0;
        if (length_of(v) > 0 && isfinite(longest)) {
            width = fmax(1, BARS_WIDTH * length_of(v) / longest);
            svg_set_style(picture, is_predicted ? (svg_style){.stroke = role_colours[v->role],
                                                              .stroke_width = 2}
                                                : (svg_style){.fill = role_colours[v->role]});
            svg_rectangle(picture, BARS_X, top, width, BAR_HEIGHT);
        }
        bool is_students = v->role == ROLE_STUDENT; // Its row is under the one that it follows.
        svg_label(picture, is_students ? 2 * MARGIN : MARGIN, top + 13, 13, ink, "%s",
                  is_students ? "yours" : v->title);
        svg_label(picture, BARS_X + width + 6, top + 13, 12, v->reason ? faint_ink : ink, "%s",
                  label_of(p, v));
    }
}

static double height_of(const bench_result *b)
{
    return HEADING_HEIGHT + (double)b->version_count * ROW_HEIGHT;
}

bool bench_draw_chart(pool *p, const bench_report *report, const char *path)
{
    double height = FOOT_HEIGHT, y = 0;
    for (size_t i = 0; i < report->benchmark_count; i++)
        height += height_of(&report->benchmarks[i]);
    svg *picture = svg_create(
        WIDTH, height, report->benchmark_count == 1 ? report->benchmarks[0].title : "Benchmarks");
    for (size_t i = 0; i < report->benchmark_count; i++) {
        draw_benchmark(p, picture, &report->benchmarks[i], y);
        y += height_of(&report->benchmarks[i]);
    }
    svg_label(picture, MARGIN, y + 14, 12, faint_ink, "%s", bench_show_place(p, report));
    return svg_save(picture, path);
}

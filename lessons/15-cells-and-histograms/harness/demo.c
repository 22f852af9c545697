/* Draws points in the colour of their place in the sorted order, and of their density. The two
 * exercises' variants may number cells differently, so the densities get a list of their own. */
#include "cell-list.original.c" // NOLINT(bugprone-suspicious-include): a demo links no original.
#include "kit/picture.h"

enum { GALAXY_COUNT = 2400, MAX_COUNT = 100000, MAX_DRAWN = 6000 };
enum { MIN_ACROSS = 3, MAX_ACROSS = 2000, MAX_RULED = 64 };
enum { PANEL = 440, SECOND_LEFT = 2 * DEMO_MARGIN + PANEL, TOP = DEMO_HEADING + 10 };

/* Two arms of a spiral, in a thin haze. */
static const float *make_galaxy(trial *t)
{
    float *points = trial_scratch(t, GALAXY_COUNT, 2 * sizeof(float));
    for (int i = 0; i < GALAXY_COUNT; i++) {
        float reach = trial_random_between(t, 0, 1);
        float angle = 6 * reach + (float)M_PI * (float)(i % 2);
        bool is_haze = i % 3 == 0;
        float blur = is_haze ? 1.1f : 0.09f, arm = is_haze ? 0 : reach;
        points[2 * i] = arm * cosf(angle) + trial_random_between(t, -blur, blur);
        points[2 * i + 1] = arm * sinf(angle) + trial_random_between(t, -blur, blur);
    }
    return points;
}

void demo_prepare(demo *d, trial *t)
{
    int n = GALAXY_COUNT;
    const float *given = demo_points(d, t, "x,y", MAX_COUNT, &n);
    if (!given)
        given = make_galaxy(t);
    int across =
        demo_option_int(d, "cells", MIN_ACROSS + (int)sqrt(n / 2.0), MIN_ACROSS, MAX_ACROSS);

    axis x = axis_between(0, 1), y = axis_between(0, 1);
    for (int i = 0; i < n; i++) {
        axis_cover(&x, given[2 * i]);
        axis_cover(&y, given[2 * i + 1]);
    }
    // Half a cell is left empty all round, so that no neighbour is found across an edge.
    axes_fit(&x, &y, 0.5, 0.5, across - 1, across - 1);
    Position *points = trial_add_array(t, "points", n, sizeof *points);
    for (int i = 0; i < n; i++)
        points[i] = (Position){(float)axis_place(x, given[2 * i]),
                               (float)(across - axis_place(y, given[2 * i + 1]))};

    make_cell_list_on_cpu(trial_add_copy(t, "listed", points, n, sizeof *points),
                          trial_add_array(t, "list_starts", across * across + 1, sizeof(int)), n,
                          (Grid){across, across, 1});
    trial_set_int(t, "n", n);
    trial_set_int(t, "across", across);
}

static void draw_panel(svg *picture, int left, int across, const char *heading)
{
    svg_label(picture, left, TOP - 10, 13, DEMO_INK, "%s", heading);
    svg_set_style(picture, (svg_style){.fill = "#f6f8fa"});
    svg_rectangle(picture, left, TOP, PANEL, PANEL);
    svg_set_style(picture, (svg_style){.stroke = "#d8dee4", .stroke_width = 0.5});
    for (int k = 0; across <= MAX_RULED && k <= across; k++) {
        double offset = (double)PANEL * k / across;
        svg_line(picture, left + offset, TOP, left + offset, TOP + PANEL);
        svg_line(picture, left, TOP + offset, left + PANEL, TOP + offset);
    }
}

/* `share` is from 0, for blue, to 1. */
static void draw_point(svg *picture, int left, int across, Position p, double share)
{
    static const char *const colours[] = {"#0969da", "#1b9aaa", "#1a7f37",
                                          "#bf8700", "#e16f24", "#cf222e"};
    svg_set_style(picture, (svg_style){.fill = colours[(int)(share * 5.999)]});
    svg_circle(picture, left + PANEL * (double)p.x / across,
               TOP + PANEL - PANEL * (double)p.y / across, 1.8);
}

void demo_present(demo *d, trial *t)
{
    int n = trial_int(t, "n"), across = trial_int(t, "across"), cell_count = across * across;
    const int *starts = trial_result(t, "starts", cell_count + 1, sizeof(int));
    const int *order = trial_result(t, "order", n, sizeof(int));
    const float *densities = trial_result(t, "densities", n, sizeof(float));
    int fullest = 0, empty_count = 0;
    for (int c = 0; c < cell_count; c++) {
        if (starts[c] < 0 || starts[c + 1] < starts[c])
            demo_fail("cell %d ends before it starts. warpup check 15 will say more.", c);
        int count = starts[c + 1] - starts[c];
        fullest = count > fullest ? count : fullest;
        empty_count += count == 0;
    }
    axis density = axis_between(0, 1);
    for (int k = 0; k < n; k++) {
        if (order[k] < 0 || order[k] >= n || !isfinite(densities[k]))
            demo_fail("place %d has no point, or no density. warpup check 15 will say more.", k);
        axis_cover(&density, densities[k]);
    }
    demo_report_int(d, "points", "Points", n);
    demo_report_int(d, "cells", "Cells", cell_count);
    demo_report_int(d, "empty_cells", "Empty cells", empty_count);
    demo_report_int(d, "fullest", "In the fullest cell", fullest);
    demo_report_number(d, "top_density", "Greatest density", density.high);

    svg *picture = demo_picture(d, SECOND_LEFT + PANEL + DEMO_MARGIN, TOP + PANEL + DEMO_MARGIN,
                                "%d point%s in %d by %d cells", COUNTED(n), across, across);
    DEMO_CAPTION(picture, "Empty cells: %d. In the fullest: %d. Densities from %.3g to %.3g.",
                 empty_count, fullest, density.low, density.high);
    draw_panel(picture, DEMO_MARGIN, across, "The sorted order: blue first, red last");
    draw_panel(picture, SECOND_LEFT, across, "The density: blue least, red most");
    const Position *points = trial_array(t, "points"), *listed = trial_array(t, "listed");
    int stride = sample_stride(n, MAX_DRAWN);
    for (int k = 0; k < n; k += stride)
        draw_point(picture, DEMO_MARGIN, across, points[order[k]], (double)k / n);
    for (int k = 0; k < n; k += stride)
        draw_point(picture, SECOND_LEFT, across, listed[k], axis_place(density, densities[k]));
}

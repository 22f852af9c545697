/* Draws discs in the colour of their cluster, and of their hops from one disc. All are of kind 0,
 * so any two that touch stick, in every variant. */
#include "clusters.original.c" // NOLINT(bugprone-suspicious-include): a demo links no original.
#include "contacts.h"
#include "kit/picture.h"

enum { SCATTER_COUNT = 2000, MAX_COUNT = 10000, MAX_CONTACT_COUNT = 1000000 };
enum { PANEL = 440, SECOND_LEFT = 2 * DEMO_MARGIN + PANEL, TOP = DEMO_HEADING + 10 };

/* Discs scattered evenly begin to span their box when each touches about this many. */
#define SPANNING_CONTACTS 4.5
#define GREY "#c4cbd3"

static const char *const colours[] = {"#0969da", "#1b9aaa", "#1a7f37",
                                      "#bf8700", "#e16f24", "#cf222e"};
enum { COLOUR_COUNT = sizeof colours / sizeof *colours };

static void cover(axis *x, axis *y, const float *points, int n)
{
    *x = *y = axis_between(0, 1);
    for (int i = 0; i < n; i++) {
        axis_cover(x, points[2 * i]);
        axis_cover(y, points[2 * i + 1]);
    }
}

static double choose_reach(const demo *d, const float *points, int n)
{
    axis x, y;
    cover(&x, &y, points, n);
    double reach = sqrt(SPANNING_CONTACTS * (x.high - x.low) * (y.high - y.low) / (M_PI * n));
    if (demo_option_numbers(d, "reach", &reach, 1) && reach < 0)
        demo_refuse("--reach is a distance, and cannot be negative");
    return reach;
}

static int find_contacts(Contact *contacts, const float *points, int n, double reach)
{
    int count = 0;
    for (int a = 0; a < n; a++) {
        for (int b = 0; b < a; b++) {
            double dx = (double)points[2 * a] - points[2 * b];
            double dy = (double)points[2 * a + 1] - points[2 * b + 1];
            if (dx * dx + dy * dy > reach * reach)
                continue;
            if (count == MAX_CONTACT_COUNT)
                demo_refuse("more than %d pairs are within %g. Give a smaller --reach.",
                            MAX_CONTACT_COUNT, reach);
            contacts[count++] = (Contact){a, b};
        }
    }
    return count;
}

/* Returns the label that most discs have, with how many have each in `sizes`. */
static int count_members(int *sizes, const int *labels, int n)
{
    int largest = labels[0];
    for (int i = 0; i < n; i++)
        if (++sizes[labels[i]] > sizes[largest])
            largest = labels[i];
    return largest;
}

void demo_prepare(demo *d, trial *t)
{
    int n = SCATTER_COUNT;
    const float *given = demo_points(d, t, "x,y", MAX_COUNT, &n);
    float *points = trial_add_array(t, "points", n, 2 * sizeof(float));
    for (int k = 0; k < 2 * n; k++)
        points[k] = given ? given[k] : trial_random_between(t, 0, 100);
    double reach = choose_reach(d, points, n);

    Contact *contacts = trial_scratch(t, MAX_CONTACT_COUNT, sizeof *contacts);
    int count = find_contacts(contacts, points, n, reach);
    list_contacts(trial_add_array(t, "starts", n + 1, sizeof(int)),
                  trial_add_array(t, "others", 2 * count, sizeof(int)), n, contacts, count);
    int *starts = trial_add_array(t, "heap_starts", n + 1, sizeof(int));
    int *others = trial_add_array(t, "heap_others", 2 * count, sizeof(int));
    list_contacts(starts, others, n, contacts, count);
    store_rows_on_cpu(starts, others, n);

    // The shock starts in the largest cluster, where it has furthest to go.
    int *labels = trial_scratch(t, n, sizeof(int));
    label_clusters_on_cpu(labels,
                          (Heap){n, starts, others, trial_add_array(t, "kinds", n, sizeof(int))});
    trial_set_int(t, "source", count_members(trial_scratch(t, n, sizeof(int)), labels, n));
    trial_set_int(t, "n", n);
}

/* Draws each disc, with its contacts unless they are too many to see. */
static void draw_panel(svg *picture, trial *t, int left, const char *const *fills,
                       const char *heading)
{
    int n = trial_int(t, "n");
    const float *points = trial_array(t, "points");
    const int *starts = trial_array(t, "starts"), *others = trial_array(t, "others");
    axis x, y;
    cover(&x, &y, points, n);
    axes_fit(&x, &y, left, TOP, PANEL, PANEL);
    svg_label(picture, left, TOP - 10, 13, DEMO_INK, "%s", heading);
    for (int i = 0; i < n; i++) {
        double at_x = axis_place(x, points[2 * i]), at_y = axis_place(y, points[2 * i + 1]);
        svg_set_style(picture, (svg_style){fills[i], fills[i], .stroke_width = 0.8});
        svg_circle(picture, at_x, at_y, 1.4);
        for (int e = starts[i]; e < starts[i + 1] && starts[n] <= 4 * MAX_COUNT; e++)
            if (others[e] < i)
                svg_line(picture, at_x, at_y, axis_place(x, points[2 * others[e]]),
                         axis_place(y, points[2 * others[e] + 1]));
    }
}

void demo_present(demo *d, trial *t)
{
    int n = trial_int(t, "n"), most_hops = 0, cluster_count = 0;
    const int *labels = trial_result(t, "labels", n, sizeof(int));
    const int *hops = trial_result(t, "hops", n, sizeof(int));
    for (int i = 0; i < n; i++) {
        if (labels[i] < 0 || labels[i] >= n || hops[i] < -1 || hops[i] >= n)
            demo_fail("disc %d has no label, or no hops. warpup check 16 will say more.", i);
        most_hops = hops[i] > most_hops ? hops[i] : most_hops;
        cluster_count += labels[i] == i;
    }
    int *sizes = trial_scratch(t, n, sizeof(int));
    int largest = count_members(sizes, labels, n);
    demo_report_int(d, "discs", "Discs", n);
    demo_report_number(d, "reach", "Reach", choose_reach(d, trial_array(t, "points"), n));
    demo_report_int(d, "clusters", "Clusters", cluster_count);
    demo_report_int(d, "largest", "In the largest", sizes[largest]);
    demo_report_int(d, "most_hops", "Most hops", most_hops);

    svg *picture = demo_picture(d, SECOND_LEFT + PANEL + DEMO_MARGIN, TOP + PANEL + DEMO_MARGIN,
                                "%d disc%s in %d cluster%s", COUNTED(n), COUNTED(cluster_count));
    DEMO_CAPTION(picture, "The largest has %d disc%s, and a shock fills it in %d hop%s.",
                 COUNTED(sizes[largest]), COUNTED(most_hops));
    const char **fills = trial_scratch(t, n, sizeof *fills);
    for (int i = 0; i < n; i++)
        fills[i] = labels[i] == largest    ? DEMO_INK
                   : sizes[labels[i]] == 1 ? GREY
                                           : colours[labels[i] % COLOUR_COUNT];
    draw_panel(picture, t, DEMO_MARGIN, fills, "Clusters: the largest is black");
    for (int i = 0; i < n; i++)
        fills[i] = hops[i] < 0 ? GREY : colours[COLOUR_COUNT * hops[i] / (most_hops + 1)];
    draw_panel(picture, t, SECOND_LEFT, fills, "Hops from one disc: blue fewest, red most");
}

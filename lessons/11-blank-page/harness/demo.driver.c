#include "kit/driver.h"
#include "listed_sky.h"
#include "long-shadows.h"
#include "scattered_map.h"
#include "track-speeds.h"

static float *output(driver *d, const char *name, size_t count, placement where)
{
    return driver_output(d, name, count, sizeof(float), where);
}

void drive(driver *d)
{
    int n = driver_int(d, "n"), plot_count = driver_int(d, "plot_count");
    int nx = driver_int(d, "nx"), ny = driver_int(d, "ny"), cell_count = nx * ny;
    const float *d_track = driver_input(d, "track", ON_DEVICE);
    const float *heights = driver_input(d, "heights", ON_HOST);
    const Plot *d_plots = driver_input(d, "plots", ON_DEVICE);
    const Place *d_places = driver_input(d, "places", ON_DEVICE);
    const ListedCluster *list = driver_input(d, "sky", ON_HOST);
    Cluster *root = sky_from_list(&list);
    float *d_speeds = output(d, "speeds", n, ON_DEVICE);
    float *roughness = output(d, "roughness", cell_count, ON_HOST);
    float *d_shade = output(d, "shade", plot_count, ON_DEVICE);
    float *d_total = output(d, "total", 1, ON_DEVICE);
    float *d_brightness = output(d, "brightness", cell_count, ON_DEVICE);

    driver_begin(d, "call");
    track_speeds(d_speeds, d_track, driver_float(d, "interval"), n);
    survey_scattered(survey, roughness, NULL, heights, nx, ny, NULL, NULL, 0);
    cast_shadows(d_shade, d_total, d_plots, driver_float(d, "drop"), plot_count);
    starlight(d_brightness, d_places, cell_count, root);
    driver_end(d);
    free_sky(root);
}

#include "clusters.h"
#include "frontier.h"
#include "kit/driver.h"

void drive(driver *d)
{
    int n = driver_int(d, "n"), source = driver_int(d, "source");
    const int *d_starts = driver_input(d, "starts", ON_DEVICE);
    const int *d_others = driver_input(d, "others", ON_DEVICE);
    Heap heap = {n, driver_input(d, "heap_starts", ON_DEVICE),
                 driver_input(d, "heap_others", ON_DEVICE), driver_input(d, "kinds", ON_DEVICE)};
    int *d_hops = driver_output(d, "hops", n, sizeof(int), ON_DEVICE);
    int *d_labels = driver_output(d, "labels", n, sizeof(int), ON_DEVICE);
    driver_begin(d, "call");
    count_hops(d_hops, d_starts, d_others, n, source);
    label_clusters(d_labels, heap);
    driver_end(d);
}

#include "census.h"
#include "kit/driver.h"

void drive(driver *d)
{
    const float *d_film = driver_input(d, "film", ON_DEVICE);
    float *d_tracks =
        driver_output(d, "tracks", driver_int(d, "heights"), sizeof(float), ON_DEVICE);
    driver_begin(d, "call");
    film_to_tracks(d_tracks, d_film, driver_int(d, "n"), driver_int(d, "frame_count"));
    driver_end(d);
}

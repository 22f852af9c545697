#include "kit/driver.h"
#include "plate.h"

void drive(driver *d)
{
    int nx = driver_int(d, "nx"), ny = driver_int(d, "ny");
    const float *cells = driver_input(d, "heat", ON_HOST);
    float *downloaded = driver_output(d, "downloaded", nx * ny, sizeof(float), ON_HOST);
    // A part of a wider plate, so that the two pitches differ and a store between rows shows.
    Plate next = {driver_in_out(d, "wider_plate", ON_DEVICE),
                  driver_int(d, "wide_nx") * sizeof(float), nx, ny};

    driver_begin(d, "step");
    Plate heat = plate_create(nx, ny);
    plate_upload(heat, cells);
    plate_diffuse(next, heat, driver_float(d, "rate"));
    plate_download(downloaded, next);
    plate_free(heat);
    driver_end(d);
    driver_result_int(d, "pitch_bytes", (int)heat.pitch_bytes);
}

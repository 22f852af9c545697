#include "demo/obj_file.h"

#include <float.h>
#include <stdio.h>

bool obj_file_write(const char *path, const obj_mesh *mesh)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *p = &mesh->positions[3 * i];
        fprintf(file, "v %.*g %.*g %.*g\n", FLT_DECIMAL_DIG, p[0], FLT_DECIMAL_DIG, p[1],
                FLT_DECIMAL_DIG, p[2]);
    }
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const int *corner = &mesh->corners[3 * i];
        fprintf(file, "f %d %d %d\n", corner[0] + 1, corner[1] + 1, corner[2] + 1);
    }
    bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

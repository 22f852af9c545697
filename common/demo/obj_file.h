/** @file obj_file.h
 *  @brief Reads and writes triangle meshes as Wavefront OBJ files.
 *
 *  The forms that it accepts and refuses are listed in docs/input-files.md. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Positions and triangles. Textures, normals and materials are not kept. */
typedef struct {
    float *positions;      /**< x, y and z of each vertex, all finite. */
    int *corners;          /**< Three vertices for each triangle, numbered from 0. */
    size_t vertex_count;   /**< Those that no triangle uses count too. */
    size_t triangle_count; /**< A face of n corners makes n - 2. */
} obj_mesh;

/** Reads a mesh of at least one triangle.
 *  @param path The user's file.
 *  @param max_count A file with more vertices than this, or more triangles, is refused.
 *  @param mesh Gets the mesh, which the caller releases with obj_mesh_free().
 *  @param error On failure, gets the file, the line and the cause. The caller frees it.
 *  @return Whether @p mesh was filled. If not, it is empty. */
bool obj_file_read(const char *path, int max_count, obj_mesh *mesh, char **error);

/** Writes @p mesh with enough digits that reading it gives the same floats.
 *  @return False, with errno set, if writing failed. */
bool obj_file_write(const char *path, const obj_mesh *mesh);

/** Releases what obj_file_read() allocated, and empties @p mesh. */
void obj_mesh_free(obj_mesh *mesh);

#ifdef __cplusplus
}
#endif

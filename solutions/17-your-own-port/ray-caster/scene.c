/* Reads a scene: three vectors, and then a line for each shape.
 *
 *     EYE  WHAT-IT-LOOKS-AT  TOWARDS-THE-SUN
 *     ball|disc|box  CENTRE  SIZE  COLOUR  SHINE
 */
#include <stdio.h>
#include <stdlib.h>

#include "scene.h"

static int read_vec(FILE *file, Vec *v)
{
    return fscanf(file, "%lf %lf %lf", &v->x, &v->y, &v->z) == 3;
}

Scene read_scene(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        fail(path, "cannot be opened");
    Scene scene;
    Vec target;
    if (!read_vec(file, &scene.eye) || !read_vec(file, &target) || !read_vec(file, &scene.sun))
        fail(path, "must begin with three vectors");
    scene.forward = unit(subtract(target, scene.eye));
    scene.right = unit(cross(scene.forward, vec(0, 1, 0)));
    scene.up = cross(scene.right, scene.forward);
    scene.sun = unit(scene.sun);
    scene.shapes = NULL;
    scene.shape_count = 0;

    for (char name[16]; fscanf(file, "%15s", name) == 1;) {
        Shape shape;
        if (!shape_set_kind(&shape, name) || !read_vec(file, &shape.centre) ||
            !read_vec(file, &shape.size) || !read_vec(file, &shape.colour) ||
            fscanf(file, "%lf", &shape.shine) != 1)
            fail(name, "is not a ball, a disc or a box with ten numbers");
        Shape *more = (Shape *)realloc(scene.shapes, (scene.shape_count + 1) * sizeof(Shape));
        if (!more)
            fail("realloc", "out of memory");
        scene.shapes = more;
        scene.shapes[scene.shape_count++] = shape;
    }
    fclose(file);
    return scene;
}

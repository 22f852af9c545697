/** @file svg.h
 *  @brief Draws a picture as an SVG file. Lengths are pixels, and y grows downwards. */
#pragma once
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct svg svg; /**< Opaque. It is held in memory until svg_save(). */

/** How shapes are painted. Colours are CSS colours, and NULL means none. */
typedef struct {
    const char *fill;    /**< Inside shapes, and of text. */
    const char *stroke;  /**< Of outlines and lines. */
    double stroke_width; /**< Ignored without #stroke. */
    double transparency; /**< From 0, solid, to 1. */
} svg_style;

/** @return A white picture. @p title is what a screen reader or a browser's tab shows. */
svg *svg_create(double width, double height, const char *title);
/** Paints all later shapes in @p style. */
void svg_set_style(svg *picture, svg_style style);
/** Draws a rectangle from its top left corner. */
void svg_rectangle(svg *picture, double x, double y, double width, double height);
/** Draws a circle round its centre. */
void svg_circle(svg *picture, double x, double y, double radius);
/** Draws a line between two points. */
void svg_line(svg *picture, double x0, double y0, double x1, double y1);
/** Writes @p words, which are never taken as markup, from the left end of their baseline. */
void svg_text(svg *picture, double x, double y, double size, const char *words);
/** Writes the file and releases @p picture. @return False, with errno set, if writing failed. */
bool svg_save(svg *picture, const char *path);

#ifdef __cplusplus
}
#endif

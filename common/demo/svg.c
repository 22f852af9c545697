#include "demo/svg.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"

struct svg {
    text markup; /**< Always ends inside the group of the present style. */
};

/** @return The length of the character at @p c if XML can hold it, or else 0. */
static size_t character_bytes(const unsigned char *c)
{
    if (*c < 0x80)
        return *c >= ' ';
    size_t length = *c >= 0xf0 ? 4 : *c >= 0xe0 ? 3 : 2;
    unsigned code = *c & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((c[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (c[i] & 0x3fU);
    }
    static const unsigned least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_utf8 = *c >= 0xc0 && *c < 0xf8 && code >= least[length] && code <= 0x10ffff;
    bool is_reserved = (code >= 0xd800 && code <= 0xdfff) || code == 0xfffe || code == 0xffff;
    return is_utf8 && !is_reserved ? length : 0;
}

static void append_escaped(text *markup, const char *words)
{
    while (*words) {
        size_t length = character_bytes((const unsigned char *)words);
        if (length == 0)
            text_append(markup, "?", 1);
        else if (strchr("<>&\"", *words))
            text_printf(markup, "&#%d;", *words);
        else
            text_append(markup, words, length);
        words += length ? length : 1;
    }
}

svg *svg_create(double width, double height, const char *title)
{
    svg *picture = alloc_zeroed(1, sizeof *picture);
    text_printf(&picture->markup,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
                "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\">\n<title>",
                width, height, width, height);
    append_escaped(&picture->markup, title);
    text_printf(&picture->markup,
                "</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n<g>\n");
    return picture;
}

void svg_set_style(svg *picture, svg_style style)
{
    text_printf(&picture->markup, "</g>\n<g fill=\"");
    append_escaped(&picture->markup, style.fill ? style.fill : "none");
    text_printf(&picture->markup, "\" stroke=\"");
    append_escaped(&picture->markup, style.stroke ? style.stroke : "none");
    text_printf(&picture->markup, "\" stroke-width=\"%g\" opacity=\"%g\">\n", style.stroke_width,
                1 - style.transparency);
}

void svg_rectangle(svg *picture, double x, double y, double width, double height)
{
    text_printf(&picture->markup, "<rect x=\"%.2f\" y=\"%.2f\" width=\"%.2f\" height=\"%.2f\"/>\n",
                x, y, width, height);
}

void svg_circle(svg *picture, double x, double y, double radius)
{
    text_printf(&picture->markup, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.3g\"/>\n", x, y, radius);
}

void svg_line(svg *picture, double x0, double y0, double x1, double y1)
{
    text_printf(&picture->markup, "<path d=\"M%.1f %.1fL%.1f %.1f\"/>\n", x0, y0, x1, y1);
}

void svg_text(svg *picture, double x, double y, double size, const char *words)
{
    text_printf(&picture->markup, "<text x=\"%.1f\" y=\"%.1f\" font-size=\"%g\">", x, y, size);
    append_escaped(&picture->markup, words);
    text_printf(&picture->markup, "</text>\n");
}

bool svg_save(svg *picture, const char *path)
{
    text_printf(&picture->markup, "</g>\n</svg>\n");
    FILE *file = fopen(path, "w");
    bool written = file && fputs(text_string(&picture->markup), file) != EOF;
    if (file && fclose(file) != 0)
        written = false;
    text_free(&picture->markup);
    free(picture);
    return written;
}

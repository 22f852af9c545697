/* Finds what is wrong with a student's square, keys and order, for the judge and the demo.
 * Equal keys may come in any order. Each function returns NULL, or a message that the caller frees.
 */
#pragma once
#include <math.h>
#include <stdbool.h>

#include "base/text.h"
#include "kit/trial.h"
#include "points.h"

typedef struct {
    char digits[KEY_LEVELS + 1];
} spelled_key;

static inline spelled_key spell_key(unsigned key)
{
    spelled_key spelled = {{0}};
    for (int depth = 0; depth < KEY_LEVELS; depth++)
        spelled.digits[depth] = (char)('0' + quadrant_of(key, depth));
    return spelled;
}

/* The side may have been rounded to a float on the way. */
static inline char *square_fault(Square got, Square want)
{
    if (got.x0 == want.x0 && got.y0 == want.y0 && fabs(got.side - want.side) <= 1e-6 * want.side)
        return NULL;
    const char *advice = "Its corner is the least x and the least y. Its side is the greater of "
                         "the points' width and height, or 1 if both are 0.";
    if (isinf(got.side) && got.x0 == want.x0)
        advice = "The distance between two floats may be too large for a float: subtract doubles.";
    else if (got.x0 == 0 && want.x0 > 0 && got.side != 1)
        advice = "A box that starts as zeros always holds the origin. Start with one that any "
                 "point replaces.";
    return text_format("the square should start at (%.7g, %.7g) with side %.7g, but starts at "
                       "(%.7g, %.7g) with side %.7g\n%s",
                       want.x0, want.y0, want.side, got.x0, got.y0, got.side, advice);
}

static inline char *key_fault(unsigned got, int place, const Point *points, int point,
                              Square square)
{
    unsigned want = morton_key_on_cpu(points[point], square);
    if (got == want)
        return NULL;
    unsigned swapped = (want & 0x55555555) << 1 | (want >> 1 & 0x55555555);
    return text_format(
        "keys[%d] should be %s, in quadrants, but is %s\norder[%d] says that it belongs to point "
        "%d, at (%.7g, %.7g).\n%s",
        place, spell_key(want).digits, spell_key(got).digits, place, point, points[point].x,
        points[point].y,
        got == swapped ? "The row and the column have changed places: the row's bit is worth 2."
                       : "Each digit is twice a bit of the row, plus that bit of the column.");
}

/* Judges the results "square", "keys" and "order" of these points. The keys must be sorted by their
 * first sorted_levels quadrants, which is 1 or more. */
static inline char *keys_fault(trial *t, const Point *points, int n, int sorted_levels)
{
    int unsorted_bits = 2 * (KEY_LEVELS - sorted_levels);
    Square square = *(const Square *)trial_result(t, "square", 1, sizeof(Square));
    const unsigned *keys = trial_result(t, "keys", n, sizeof(unsigned));
    const int *order = trial_result(t, "order", n, sizeof(int));
    bool *seen = trial_scratch(t, n, sizeof(bool));
    char *fault = square_fault(square, find_square_on_cpu(points, n));
    for (int i = 0; i < n && !fault; i++) {
        if (order[i] < 0 || order[i] >= n || seen[order[i]])
            return text_format("order[%d] is %d, but order must name each of the %d points once\n"
                               "Set order[i] to i, and let the sort move it with its key.",
                               i, order[i], n);
        seen[order[i]] = true;
        if (i > 0 && keys[i - 1] >> unsorted_bits > keys[i] >> unsorted_bits)
            return text_format("keys[%d] is less than keys[%d], but the keys must be sorted\nIn "
                               "quadrants they are %s and %s, and the first %d must be in order.",
                               i, i - 1, spell_key(keys[i]).digits, spell_key(keys[i - 1]).digits,
                               sorted_levels);
        fault = key_fault(keys[i], i, points, order[i], square);
    }
    return fault;
}

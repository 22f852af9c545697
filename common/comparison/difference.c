#include "comparison/difference.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "kit/words.h"

enum { ROWS_SHOWN = 6, WARP_SIZE = 32, LARGEST_BLOCK = 1024, LONGEST_SHIFT = 4, MANY = 3 };

const char *difference_show(pool *p, const array_pair *a, const void *elements, size_t index)
{
    int digits = 7;
    while (digits < 17 && !tolerance_matches(a, index, index) &&
           strcmp(words_show(p, a->type, a->want, index, digits),
                  words_show(p, a->type, a->got, index, digits)) == 0)
        digits += 2;
    return words_show(p, a->type, elements, index, digits);
}

static void add_table(pool *p, text *out, const char *name, const array_pair *a, size_t first)
{
    text_printf(out, "  %-20s %15s %15s\n", name, "expected", "actual");
    for (size_t i = first - (first > 0), shown = 0; i < a->count && shown < ROWS_SHOWN; i++) {
        bool is_wrong = !tolerance_matches(a, i, i);
        if (is_wrong || i < first)
            text_printf(out, "  %-20s %15s %15s%s\n", pool_format(p, "[%zu]", i),
                        difference_show(p, a, a->want, i), difference_show(p, a, a->got, i),
                        is_wrong ? "  <- wrong" : "");
        shown += is_wrong;
    }
}

/* What the wrong elements have in common. */
typedef struct {
    size_t count, first, last;
    size_t step; // It divides every distance between them.
    size_t zero_count, nan_count, factor_count, offset_count, small_count, smaller_count;
    double factor, offset, worst;
} survey;

static size_t common_divisor(size_t a, size_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static survey survey_of(const array_pair *a, size_t first)
{
    double first_want = array_value(a, a->want, first), first_got = array_value(a, a->got, first);
    survey s = {.first = first, .factor = first_got / first_want, .offset = first_got - first_want};
    for (size_t i = first; i < a->count; i++) {
        if (tolerance_matches(a, i, i))
            continue;
        double want = array_value(a, a->want, i), got = array_value(a, a->got, i);
        double miss = fabs(got - want), slack = a->type.is_real ? miss / 1000 : 0;
        s.count++;
        s.last = i;
        s.step = common_divisor(i - first, s.step);
        s.zero_count += got == 0;
        s.nan_count += isnan(got) != 0;
        s.factor_count += fabs(got - s.factor * want) <= fmax(slack, 1e-9 * miss);
        s.offset_count += fabs(got - want - s.offset) <= slack;
        s.small_count += miss <= 10 * tolerance_at(a, i);
        s.smaller_count += got < want;
        s.worst = fmax(s.worst, miss / fmax(fabs(want), a->typical / 10));
    }
    return s;
}

static void describe_places(text *out, const array_pair *a, const survey *s)
{
    size_t rest = a->count - s->first;
    // A few of the rest may be right by chance.
    bool runs_to_end = s->first > 0 && s->step <= 1 && 4 * s->count >= 3 * rest;
    text_printf(out, "%zu of %zu values %s wrong", s->count, a->count,
                s->count == 1 ? "is" : "are");
    if (s->count > 1 && s->count < a->count)
        text_printf(out, ", from [%zu] to [%zu]", s->first, s->last);
    text_printf(out, ".\n");
    if (runs_to_end && s->first % WARP_SIZE == 0 && s->first <= LARGEST_BLOCK && rest >= s->first)
        text_printf(out,
                    "Pattern: only the first %zu are right. If that is one block: does the index "
                    "use blockIdx, and do the blocks' results meet?\n",
                    s->first);
    else if (runs_to_end && (rest == 1 || (rest < s->first && rest < LARGEST_BLOCK)))
        text_printf(out, "Pattern: only the tail. Does a guard, a loop, the grid or a copy stop "
                         "short?\n");
    else if (s->step > 1 && s->count >= (s->step >= 8 ? MANY : 2 * MANY))
        text_printf(out,
                    "Pattern: every wrong index leaves %zu when divided by %zu. That is one column "
                    "of rows of %zu, one member of a struct, or one thread of each block.\n",
                    s->first % s->step, s->step, s->step);
    else if (s->count >= MANY && s->count < a->count && s->last - s->first + 1 == s->count)
        text_printf(out, "Pattern: the wrong values are all in one run.\n");
}

/* Returns how many places later the port's values belong, or 0. */
static long find_shift(const array_pair *a)
{
    for (size_t by = 1; by <= LONGEST_SHIFT && a->count >= 4 * by + MANY; by++) {
        size_t early = 0, late = 0;
        while (early + by < a->count && tolerance_matches(a, early, early + by))
            early++;
        while (late + by < a->count && tolerance_matches(a, late + by, late))
            late++;
        if (early + by == a->count || late + by == a->count)
            return early + by == a->count ? (long)by : -(long)by;
    }
    return 0;
}

/* Returns the length of the original's rows, if the port has stored its columns as rows; or 0. */
static size_t find_transposition(const array_pair *a)
{
    for (size_t columns = 2; columns <= a->count / 2 && a->count > 4; columns++) {
        size_t rows = a->count / columns, i = 0;
        while (a->count % columns == 0 && i < a->count &&
               tolerance_matches(a, i % columns * rows + i / columns, i))
            i++;
        if (i == a->count)
            return columns;
    }
    return 0;
}

/* A sum of scrambled bits does not depend on the order. */
static bool is_reordered(const array_pair *a)
{
    uint64_t sums[2] = {0};
    for (size_t i = 0; i < 2 * a->count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, (const char *)(i % 2 ? a->got : a->want) + i / 2 * a->type.size_bytes,
               a->type.size_bytes);
        bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 29) * 0x94d049bb133111ebU;
        sums[i % 2] += bits ^ bits >> 32;
    }
    return sums[0] == sums[1];
}

static bool describe_moves(text *out, const array_pair *a, const survey *s)
{
    long shift = s->count >= MANY ? find_shift(a) : 0;
    size_t columns = shift || s->count < MANY ? 0 : find_transposition(a);
    if (shift)
        text_printf(out,
                    "Pattern: shifted. The port's [i] holds what the original has at [i %c %ld].\n",
                    shift > 0 ? '+' : '-', labs(shift));
    else if (columns)
        text_printf(out, "Pattern: transposed. %zu rows of %zu are stored as %zu rows of %zu.\n",
                    a->count / columns, columns, columns, a->count / columns);
    else if (is_reordered(a))
        text_printf(out, "Pattern: the values are right, but in another order.\n");
    else
        return false;
    return true;
}

static void describe_values(text *out, const array_pair *a, const survey *s)
{
    if (s->nan_count == s->count)
        text_printf(out, "NaN comes from 0 / 0, the root of a negative number, or infinity minus "
                         "infinity.\n");
    else if (s->zero_count == s->count && s->count > 1)
        text_printf(out, "Pattern: every wrong value is 0.\n");
    else if (s->factor_count == s->count && s->count >= MANY && s->offset_count < s->count)
        text_printf(out, "Pattern: every wrong value is %.5g times the original's.\n", s->factor);
    else if (s->offset_count == s->count && s->count >= MANY && s->factor_count < s->count)
        text_printf(out, "Pattern: every wrong value is %.5g too %s.\n", fabs(s->offset),
                    s->offset > 0 ? "large" : "small");
    else if (s->count >= 3 * MANY && s->smaller_count % s->count == 0 && !s->nan_count)
        text_printf(out, "Pattern: every wrong value is too %s.\n",
                    s->smaller_count ? "small" : "large");
    if (a->type.is_real && s->small_count == s->count && isfinite(s->worst))
        text_printf(out,
                    "No value is off by more than %.2g of its size, which is little more than is "
                    "allowed. Look at the precision of constants and functions. If that is as you "
                    "meant, raise --tolerance.\n",
                    s->worst);
}

void difference_describe(pool *p, text *out, const char *name, const array_pair *a, size_t first,
                         bool is_unfused)
{
    survey s = survey_of(a, first);
    if (a->count > 1) {
        add_table(p, out, name, a, first);
        describe_places(out, a, &s);
    }
    if (!describe_moves(out, a, &s))
        describe_values(out, a, &s);
    if (!a->type.is_real && a->up &&
        (array_value(a, a->up, first) != array_value(a, a->want, first) ||
         array_value(a, a->down, first) != array_value(a, a->want, first)))
        text_printf(
            out, "The original's own value here changes with the direction of rounding. %s\n",
            is_unfused
                ? "The port fuses nothing, so look at how it settles a tie, at the order of its "
                  "sums, and at functions such as sinf."
                : "If a float decides it, build the port with -fmad=false to round as C does.");
}

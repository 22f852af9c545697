/* Compares a result with what was expected, and explains the difference. */
#include <math.h>
#include <string.h>

#include "findings/cells.h"
#include "kit/words.h"

enum { ROWS_SHOWN = 6 };

static bool has_same_bytes(const words *w, const void *array, size_t i, const void *other, size_t k)
{
    size_t size = w->type.size_bytes;
    return memcmp((const char *)array + i * size, (const char *)other + k * size, size) == 0;
}

/* A byte or two of the poison could well be a result. */
static bool is_unwritten(const words *w, const void *array, size_t i)
{
    static const uint32_t poison[] = {RECORD_POISON, RECORD_POISON};
    return w->type.size_bytes >= sizeof *poison && has_same_bytes(w, array, i, poison, 0);
}

/* Seven digits are easier to read, but two numbers that differ must look different. */
static const char *show_value(const words *w, const void *array, size_t i)
{
    pool *p = w->t->memory;
    int digits = 7;
    while (digits < 17 && !words_match(w, i, i) &&
           strcmp(words_show(p, w->type, w->c->want, i, digits),
                  words_show(p, w->type, w->got, i, digits)) == 0)
        digits += 2;
    return is_unwritten(w, array, i) ? "unwritten" : words_show(p, w->type, array, i, digits);
}

static const char *show_place(const words *w, size_t i)
{
    pool *p = w->t->memory;
    size_t element = i / w->width, nx = (size_t)w->c->shape[0], ny = (size_t)w->c->shape[1];
    const char *index = w->c->is_single ? "" : pool_format(p, "[%zu]", element);
    if (nx && ny && w->c->shape[2])
        index = pool_format(p, "(x %zu, y %zu, z %zu)", element % nx, element / nx % ny,
                            element / nx / ny);
    else if (nx && ny)
        index = pool_format(p, "(x %zu, y %zu)", element % nx, element / nx);
    return w->fields.count ? pool_format(p, "%s.%s", index, w->fields.items[i % w->width]) : index;
}

static void add_row(const words *w, const char *place, const char *before, const char *want,
                    const char *got, const char *mark)
{
    const char *first = w->c->before ? pool_format(w->t->memory, " %13s", before) : "";
    judge_advise(w->t, "  %-20s%s %13s %13s%s", place, first, want, got, mark);
}

static void add_word_row(const words *w, size_t i)
{
    add_row(w, show_place(w, i), w->c->before ? show_value(w, w->c->before, i) : "",
            show_value(w, w->c->want, i), show_value(w, w->got, i),
            words_match(w, i, i) ? "" : "  <- wrong");
}

/* Starts with the right value before the first wrong one, to show where the trouble begins. */
static void add_table(const words *w, size_t first_wrong)
{
    add_row(w, w->c->name, "before", "expected", "actual", "");
    if (first_wrong >= w->width)
        add_word_row(w, first_wrong - w->width);
    for (size_t i = first_wrong, shown = 0; i < w->count && shown < ROWS_SHOWN; i++)
        if (!words_match(w, i, i)) {
            add_word_row(w, i);
            shown++;
        }
}

static void add_summary(const words *w)
{
    size_t wrong = 0, unwritten = 0, unchanged = 0, not_numbers = 0;
    for (size_t i = 0; i < w->count; i++) {
        if (words_match(w, i, i))
            continue;
        wrong++;
        unwritten += is_unwritten(w, w->got, i);
        unchanged += w->c->before && has_same_bytes(w, w->got, i, w->c->before, i);
        not_numbers += isnan(words_value(w->type, w->got, i)) != 0;
    }
    const char *pattern = unwritten == wrong     ? " Nothing was stored there."
                          : unchanged == wrong   ? " What was there before the call is still there."
                          : not_numbers == wrong ? " NaN comes from 0 / 0, the root of a negative "
                                                   "number, or a result read before it is written."
                                                 : "";
    judge_advise(w->t, "%zu of %zu value%s %s wrong.%s", wrong, w->count, text_plural(w->count),
                 wrong == 1 ? "is" : "are", pattern);
}

static void keep_cells(const words *w, size_t first_wrong)
{
    compared_cells *cells = w->t->cells = pool_zeroed(w->t->memory, 1, sizeof *cells);
    cells->number_bytes = (uint32_t)w->type.size_bytes;
    cells->row_length = (uint32_t)((size_t)w->c->shape[0] * w->width);
    cells->is_real = w->type.is_real;
    cells->is_signed = w->type.is_signed;
    cells_take(cells, w->c->want, w->got, w->count, first_wrong);
    for (size_t i = 0; i < cells->count; i++)
        cells->is_wrong[i] = !words_match(w, cells->first + i, cells->first + i);
}

bool judge_numbers_of(trial *t, const comparison *c, number_type type)
{
    words w = {t, c, type, .fields = pool_split(t->memory, c->fields ? c->fields : "", " ")};
    w.width = w.fields.count ? w.fields.count : 1;
    w.count = c->count * w.width;
    size_t got_count = trial_result_count(t, c->name, w.width * type.size_bytes);
    if (got_count != c->count)
        return judge_fail(t, "%s should hold %zu element%s, but holds %zu", c->name, c->count,
                          text_plural(c->count), got_count);

    w.got = trial_result(t, c->name, w.count, type.size_bytes);
    size_t i = 0;
    while (i < w.count && words_match(&w, i, i))
        i++;
    if (i == w.count || t->failure.length)
        return i == w.count;

    judge_fail(t, "%s%s should be %s, but is %s", c->name, show_place(&w, i),
               show_value(&w, c->want, i), show_value(&w, w.got, i));
    blame_words(t, (const char *)w.got + i * type.size_bytes, type.size_bytes, 1);
    if (!c->is_single || w.width > 1)
        add_table(&w, i);
    add_summary(&w);
    pattern_note(&w);
    keep_cells(&w, i);
    return false;
}

bool judge_floats(trial *t, const comparison *c)
{
    return judge_numbers_of(t, c, NUMBER_TYPE(0.0f));
}

bool judge_ints(trial *t, const comparison *c)
{
    return judge_numbers_of(t, c, NUMBER_TYPE(0));
}

bool judge_fail(trial *t, const char *format, ...)
{
    if (t->failure.length)
        return false;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&t->failure, format, arguments);
    va_end(arguments);
    if (!t->failure.length)
        trial_give_up("judge_fail needs a message");
    return false;
}

bool judge_has_failed(const trial *t)
{
    return t->failure.length > 0;
}

void judge_advise(trial *t, const char *format, ...)
{
    if (!judge_has_failed(t))
        return;
    text_append(&t->failure, "\n", 1);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&t->failure, format, arguments);
    va_end(arguments);
}

#include "kit/declared.h"

#include "base/alloc.h"
#include "kit/words.h"

const char *declared_words(trial *t, const char *pattern, const double *values)
{
    static const struct {
        const char *written, *one, *many;
    } endings[] = {
        {"(s)", "", "s"}, {"(es)", "", "es"}, {"(y|ies)", "y", "ies"}, {"(f|ves)", "f", "ves"}};
    text words = {0};
    double last = 0;
    while (*pattern) {
        size_t k = 0;
        while (k < COUNT_OF(endings) && !text_starts_with(pattern, endings[k].written))
            k++;
        if (k < COUNT_OF(endings)) {
            text_printf(&words, "%s", last == 1 ? endings[k].one : endings[k].many);
            pattern += strlen(endings[k].written);
        } else if (text_starts_with(pattern, "{}")) {
            last = *values++;
            text_printf(&words, last == floor(last) && fabs(last) < 1e15 ? "%.0f" : "%g", last);
            pattern += strlen("{}");
        } else {
            text_append(&words, pattern++, 1);
        }
    }
    return pool_keep(t->memory, text_take(&words));
}

void declared_type(trial *t, number_type type)
{
    t->arrays[t->array_count - 1].type = type;
}

/* A few small values may rightly lie within the tolerance of zero, but not all of many. */
bool declared_differs(trial *t, const comparison *c, number_type type)
{
    enum { MANY = 256 };
    double largest = 0;
    for (size_t i = 0; i < c->count && type.is_real; i++)
        largest = fmax(largest, fabs((double)words_value(type, c->want, i)));
    if (c->relative >= 0.5 || (c->count >= MANY && largest > 0 && c->absolute >= largest / 2))
        trial_give_up("the tolerance of '%s' would let any answer pass. Is it 1e5 for 1e-5?",
                      c->name);
    return !judge_has_failed(t) && !judge_numbers_of(t, c, type);
}

void declared_copy(const char *name, void *array, size_t size_bytes, const void *listed,
                   size_t listed_bytes)
{
    if (listed_bytes != size_bytes)
        trial_give_up("a case lists %zu bytes for '%s', whose size there is %zu", listed_bytes,
                      name, size_bytes);
    memcpy(array, listed, size_bytes);
}

static capture file_so_far;
static FILE *real_stdout;

void declared_file_begin(void)
{
    real_stdout = stdout;
    stdout = capture_start(&file_so_far);
}

void declared_file_end(trial *t, const char *name)
{
    stdout = real_stdout;
    const char *bytes = capture_end(t->memory, &file_so_far);
    records_add(t->memory, t->inputs, RECORD_FILE, t->index, name, bytes, file_so_far.size_bytes);
}

#include "demo/number.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/text.h"

#define DIGITS "0123456789"
#define MINUS_SIGN "\xe2\x88\x92"
#define MAX_LENGTH 120

/** A number as it is respelled for strtod(). */
typedef struct {
    const char *rest;
    char plain[MAX_LENGTH + 2];
    size_t length;
} spelling;

static size_t copy_digits(spelling *s)
{
    size_t count = strspn(s->rest, DIGITS);
    memcpy(s->plain + s->length, s->rest, count);
    s->length += count;
    s->rest += count;
    return count;
}

static void copy_sign(spelling *s)
{
    if (text_starts_with(s->rest, MINUS_SIGN)) {
        s->plain[s->length++] = '-';
        s->rest += strlen(MINUS_SIGN);
    } else if (*s->rest == '-' || *s->rest == '+') {
        s->plain[s->length++] = *s->rest++;
    }
}

/** @return The length of the thousands separator at @p c, or 0 if there is none. */
static size_t separator_bytes(const char *c, char decimal_mark)
{
    // The last two are the no-break space and its narrow form.
    static const char *const separators[] = {",", ".", "'", " ", "\xc2\xa0", "\xe2\x80\xaf"};
    if (*c == '\0' || *c == decimal_mark)
        return 0;
    for (size_t i = 0; i < COUNT_OF(separators); i++)
        if (text_starts_with(c, separators[i]))
            return strlen(separators[i]);
    return 0;
}

/** @return How many digits came before the first separator. */
static size_t copy_whole_part(spelling *s, char decimal_mark)
{
    bool may_be_grouped = *s->rest != '0';
    size_t count = copy_digits(s);
    if (!may_be_grouped || count == 0 || count > 3)
        return count;
    for (size_t skip; (skip = separator_bytes(s->rest, decimal_mark)) > 0;) {
        if (strspn(s->rest + skip, DIGITS) != 3)
            break;
        s->rest += skip;
        copy_digits(s);
    }
    return count;
}

static bool copy_finite_number(spelling *s, char decimal_mark)
{
    size_t digit_count = copy_whole_part(s, decimal_mark);
    if (*s->rest == decimal_mark) {
        s->rest++;
        s->plain[s->length++] = '.';
        digit_count += copy_digits(s);
    }
    if (*s->rest == 'e' || *s->rest == 'E') {
        s->plain[s->length++] = *s->rest++;
        copy_sign(s);
        if (copy_digits(s) == 0)
            return false;
    }
    return digit_count > 0 && *s->rest == '\0';
}

static bool names_non_finite(const char *word)
{
    return !strcasecmp(word, "nan") || !strcasecmp(word, "inf") || !strcasecmp(word, "infinity");
}

bool number_read(const char *string, char decimal_mark, double *value)
{
    if (strnlen(string, MAX_LENGTH + 1) > MAX_LENGTH)
        return false;
    spelling s = {.rest = string};
    copy_sign(&s);
    if (names_non_finite(s.rest))
        memcpy(s.plain + s.length, s.rest, strlen(s.rest));
    else if (!copy_finite_number(&s, decimal_mark))
        return false;
    *value = strtod(s.plain, NULL);
    return true;
}

bool number_is_readable(const char *string)
{
    double value;
    return number_read(string, '.', &value) || number_read(string, ',', &value);
}

bool number_is_ambiguous(const char *string)
{
    double value;
    return strpbrk(string, ".,") && number_read(string, '.', &value) &&
           number_read(string, ',', &value);
}

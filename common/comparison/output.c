#include "comparison/output.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "comparison/tolerance.h"

enum { TOKEN_LIMIT = 400, LINE_SHOWN = 100, FLOAT_DIGITS = 8, TELLING_DIGITS = 4 };

typedef struct {
    FILE *file;
    char *line;
    size_t capacity, length, at;
    long long line_number;
    char token[TOKEN_LIMIT + 1]; // Empty at the end.
    bool is_number, is_whole;
    long double value;
    double last_place; // What one in the last digit is worth.
    int digit_count;   // Significant ones.
} reader;

static bool skip_spaces(reader *r)
{
    while (r->at == r->length || isspace((unsigned char)r->line[r->at])) {
        if (r->at < r->length) {
            r->at++;
            continue;
        }
        ssize_t length = r->file ? getline(&r->line, &r->capacity, r->file) : -1;
        r->length = length > 0 ? (size_t)length : 0;
        r->at = 0;
        if (length <= 0)
            return false;
        r->line_number++;
    }
    return true;
}

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) || c == '_' || (unsigned char)c >= 0x80;
}

/* Returns the length of the number at `start`, or 0. Hexadecimal is left to match as it stands. */
static size_t measure_number(reader *r, const char *start)
{
    static const char digits[] = "0123456789";
    const char *first = start + (*start == '-' || *start == '+'),
               *c = first + strspn(first, digits);
    size_t decimals = *c == '.' ? strspn(c + 1, digits) : 0;
    r->is_whole = false;
    r->last_place = 0;
    if ((!strncasecmp(first, "nan", 3) || !strncasecmp(first, "inf", 3)) && !is_letter(first[3]))
        return (size_t)(first + 3 - start);
    if (c == first && !decimals)
        return 0;
    c += decimals ? 1 + decimals : 0;
    r->digit_count = 0;
    for (const char *d = first; d < c; d++)
        r->digit_count += *d != '.' && (r->digit_count || *d != '0');
    bool has_power =
        (*c == 'e' || *c == 'E') && isdigit((unsigned char)c[1 + (c[1] == '-' || c[1] == '+')]);
    long power = has_power ? strtol(c + 1, (char **)&c, 10) : 0;
    r->is_whole = !decimals && !has_power;
    r->last_place = pow(10, (double)power - (double)decimals);
    return (size_t)(c - start);
}

static void next_token(reader *r)
{
    r->is_number = false;
    *r->token = '\0';
    if (!skip_spaces(r))
        return;
    const char *start = r->line + r->at;
    size_t length = measure_number(r, start);
    r->is_number = length > 0;
    while (!r->is_number && is_letter(start[length]))
        length++;
    length = !length ? 1 : length < TOKEN_LIMIT ? length : TOKEN_LIMIT;
    snprintf(r->token, sizeof r->token, "%.*s", (int)length, *start ? start : "\1");
    r->value = r->is_number ? strtold(r->token, NULL) : 0;
    r->at += length;
}

enum { ORIGINAL, PORT, UP, DOWN, READER_COUNT };

static bool numbers_agree(const output_files *files, const reader *all, bool knows_roundings)
{
    const reader *a = &all[ORIGINAL], *b = &all[PORT];
    if (a->value == b->value || !isfinite(a->value) || !isfinite(b->value))
        return a->value == b->value || (isnan(a->value) && isnan(b->value));
    roundings r = {(double)a->value, (double)all[UP].value, (double)all[DOWN].value};
    bool moves = knows_roundings && (all[UP].value != a->value || all[DOWN].value != a->value);
    if (a->is_whole && b->is_whole && !moves)
        return false;

    // Two values that all but agree may be printed either side of a step. With so few digits that
    // the step matters, the original must show that it lies near one.
    double size = fabs(r.nearest), step = fmin(a->last_place, b->last_place) * (1 + 1e-6);
    double miss = (double)fabsl(a->value - b->value);
    if (files->tolerance >= 0)
        return miss <= files->absolute * (1 + 1e-6) + files->tolerance * size +
                           (files->tolerance && a->digit_count >= TELLING_DIGITS ? step : 0);
    miss -= moves || a->digit_count >= TELLING_DIGITS ? step : 0;
    double relative = files->is_last_word && !knows_roundings ? FLOAT_TOLERANCE
                      : a->digit_count <= FLOAT_DIGITS        ? FLOAT_TOLERANCE / 10
                                                              : DOUBLE_TOLERANCE;
    return miss <= relative * size || (moves && miss <= tolerance_of_total(r, step));
}

static const char *line_of(pool *p, const reader *r)
{
    if (!*r->token)
        return "(nothing more)";
    size_t start = r->at > LINE_SHOWN ? r->at - LINE_SHOWN / 2 : 0;
    const char *rest =
        pool_format(p, "%.*s", (int)strcspn(r->line + start, "\r\n"), r->line + start);
    return pool_format(p, "%s%s", start ? "[...] " : "",
                       pool_shorten(p, rest, LINE_SHOWN, " [...]"));
}

static bool tells_time(const reader *r)
{
    static const char *const signs[] = {"time", "elapsed", "second", " ms", "took", "flop", "GB/s"};
    for (size_t i = 0; *r->token && i < sizeof signs / sizeof *signs; i++)
        if (strcasestr(r->line, signs[i]))
            return true;
    return false;
}

static const char *describe(pool *p, const char *name, const reader *a, const reader *b)
{
    const char *what = name ? name : "the output",
               *where = name ? pool_format(p, " in %s", name) : "";
    const char *message =
        !*a->token ? pool_format(p, "the port prints more than the original, from its line %lld%s",
                                 b->line_number, where)
        : !*b->token ? pool_format(p, "the port does not print all of the original's line %lld%s",
                                   a->line_number, where)
        : a->is_number && b->is_number
            ? pool_format(p, "a number in line %lld of %s should be %s, but is %s", b->line_number,
                          what, a->token, b->token)
            : pool_format(p, "line %lld of %s should have '%s', but has '%s'", b->line_number, what,
                          a->token, b->token);
    return pool_format(p, "%s\n  original:  %s\n  port:      %s%s", message, line_of(p, a),
                       line_of(p, b),
                       tells_time(a) || tells_time(b)
                           ? "\nIf that is a timing, print it to stderr, which is not compared."
                           : "");
}

output_verdict output_compare(pool *p, const output_files *files)
{
    const char *paths[READER_COUNT] = {files->original, files->port, files->up, files->down};
    reader all[READER_COUNT] = {0}, *a = &all[ORIGINAL], *b = &all[PORT];
    for (int i = 0; i < READER_COUNT; i++)
        all[i].file = paths[i] ? fopen(paths[i], "re") : NULL;
    output_verdict v = {0};
    bool knows_roundings = files->up != NULL;
    do {
        for (int i = 0; i < READER_COUNT; i++)
            next_token(&all[i]);
        for (int i = UP; i <= DOWN; i++) // Once they print other words, they are out of step.
            knows_roundings &=
                a->is_number ? all[i].is_number : strcmp(a->token, all[i].token) == 0;
        v.is_of_numbers = a->is_number && b->is_number;
        if (v.is_of_numbers ? !numbers_agree(files, all, knows_roundings)
                            : strcmp(a->token, b->token) != 0)
            v.words = describe(p, files->name, a, b);
        else if (*a->token)
            ++*(v.is_of_numbers ? &v.number_count : &v.word_count);
    } while (*a->token && !v.words);
    for (int i = 0; i < READER_COUNT; i++) {
        if (all[i].file)
            fclose(all[i].file);
        free(all[i].line);
    }
    return v;
}

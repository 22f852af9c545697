#include "course/budget.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "course/c_text.h"

#define REFERENCE "reference"
#define TIME "predicted_time"

static bool is_name(const char *word)
{
    return isalpha((unsigned char)*word) && c_last_name(word) == word && !strchr(word, '.');
}

static const char *parse_counters(pool *p, const char *left, budget *b)
{
    const char *colon = strchr(left, ':');
    if (colon)
        b->part = pool_format(p, "%.*s", (int)(colon - left), left);
    const char *sum = colon ? colon + 1 : left;
    b->subject = strcmp(sum, "registers") == 0     ? LIMIT_REGISTERS
                 : strcmp(sum, "spill_bytes") == 0 ? LIMIT_SPILLS
                 : strcmp(sum, "local_bytes") == 0 ? LIMIT_LOCAL
                 : strcmp(sum, "occupancy") == 0   ? LIMIT_OCCUPANCY
                                                   : LIMIT_COUNTS;
    b->counts[COUNTER_OF_TIME] = strcmp(sum, TIME) == 0;
    if (b->subject != LIMIT_COUNTS || b->counts[COUNTER_OF_TIME])
        return NULL;
    string_list names = pool_split(p, sum, "+");
    for (size_t i = 0; i < names.count; i++) {
        counter_id id;
        if (!counter_from_name(names.items[i], &id))
            return pool_format(p, "'%s' is no counter", names.items[i]);
        b->counts[id] = true;
    }
    return names.count ? NULL : "a counter must come before the comparison";
}

/* Moves past a unit, if there is one. Times are in nanoseconds. */
static double read_unit(char **at, const budget *b)
{
    static const struct {
        const char *name;
        double size;
    } units[] = {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"ms", 1e6}};
    for (size_t i = 0; i < COUNT_OF(units) && budget_is_on_time(b); i++)
        if (text_starts_with(*at, units[i].name)) {
            *at += strlen(units[i].name);
            return units[i].size;
        }
    return 1;
}

static bool parse_term(const char *word, const budget *b, budget_term *term)
{
    if (is_name(word)) {
        *term = (budget_term){1, word};
        return true;
    }
    char *end;
    term->factor = strtod(word, &end);
    term->factor *= end == word ? 1 : read_unit(&end, b);
    term->input = *end == '*' ? end + 1 : NULL;
    return end != word && isfinite(term->factor) && term->factor >= 0 &&
           (term->input ? is_name(term->input) : !*end);
}

static const char *parse_kernel_limit(pool *p, budget *b)
{
    char *end;
    double number = strtod(b->limit_text, &end);
    *POOL_PUSH(p, b->terms, b->term_count) = (budget_term){.factor = number};
    bool is_number = end != b->limit_text && number >= 0 && number < 1e9;
    if (b->subject != LIMIT_OCCUPANCY)
        return is_number && !*end
                   ? NULL
                   : "a limit on registers, spill_bytes or local_bytes is one number";
    return is_number && number <= 100 && strcmp(end + strspn(end, " "), "%") == 0
               ? NULL
               : "a limit on occupancy looks like: occupancy >= 50%";
}

static const char *parse_sides(pool *p, const char *left, const char *right, budget *b)
{
    b->limit_text = right + strspn(right, " ");
    const char *mistake = parse_counters(p, pool_replace(p, left, " ", ""), b);
    if (mistake || b->subject != LIMIT_COUNTS)
        return mistake ? mistake : parse_kernel_limit(p, b);
    string_list words = pool_split(p, pool_replace(p, b->limit_text, " ", ""), "+");
    for (size_t i = 0; i < words.count; i++)
        if (!parse_term(words.items[i], b, POOL_PUSH(p, b->terms, b->term_count)))
            return pool_format(p, "'%s' is not a number, a name or NUMBER * NAME", words.items[i]);
    for (size_t i = 0; i < words.count && strstr(left, TIME); i++)
        if (!b->terms[i].input && !text_ends_with(words.items[i], "s"))
            return pool_format(p, "'%s' needs a unit: ns, us or ms", words.items[i]);
    return words.count ? NULL : "a limit must come after the comparison";
}

const char *budget_parse(pool *p, const char *line, budget *b)
{
    *b = (budget){0};
    bool is_least = strstr(line, "occupancy") && strchr(line, '%');
    const char *sign = strstr(line, is_least ? ">=" : "<=");
    if (!sign && strstr(line, "occupancy"))
        return "a limit on occupancy looks like: occupancy >= 50%";
    if (!sign)
        return "a budget looks like: load_sectors + store_sectors <= 0.5 * n + 16";
    return parse_sides(p, c_trimmed(p, line, sign), sign + 2, b);
}

const char *off_topic_parse(pool *p, const char *line, off_topic_rule *rule)
{
    const char *end = *line == '"' ? c_skip(line) : NULL;
    const char *condition = end ? end + strspn(end, " ") : "";
    const char *sign = strpbrk(condition, "<>");
    if (!text_starts_with(condition, "if ") || !sign || sign[1] == '=')
        return "'off-topic' looks like: \"Copy it yourself.\" if managed_allocations > 0, "
               "with > or <";
    *rule = (off_topic_rule){.measure.advice =
                                 pool_replace(p, c_trimmed(p, line + 1, end - 1), "\\\"", "\""),
                             .is_lack = *sign == '<'};
    const char *mistake =
        parse_sides(p, c_trimmed(p, condition + 2, sign), sign + 1, &rule->measure);
    return !mistake && budget_needs_model(&rule->measure)
               ? "'off-topic' compares counts, and nothing that is predicted"
               : mistake;
}

bool budget_is_on_time(const budget *b)
{
    return b->counts[COUNTER_OF_TIME] || b->counts[COUNTER_PREDICTED_NS];
}

bool budget_needs_model(const budget *b)
{
    return b->subject != LIMIT_COUNTS || budget_is_on_time(b);
}

bool budget_needs_reference(const budget *b)
{
    for (const budget_term *term = b->terms; term < b->terms + b->term_count; term++)
        if (term->input && strcmp(term->input, REFERENCE) == 0)
            return true;
    return false;
}

uint64_t budget_spent(const budget *b, const counters *spent)
{
    uint64_t sum = 0;
    for (int i = 0; i < COUNTER_COUNT; i++)
        sum += b->counts[i] ? spent->of[i] : 0;
    return sum;
}

const char *budget_limit(const budget *b, const records *cases, int trial, const counters *spent,
                         const counters *by_reference, uint64_t *limit)
{
    double sum = 0;
    for (const budget_term *term = b->terms; term < b->terms + b->term_count; term++) {
        const record *r = term->input ? records_find(cases, RECORD_INT, trial, term->input) : NULL;
        counter_id id;
        if (r || !term->input)
            sum += term->factor * (r ? *(const int *)r->bytes : 1);
        else if (counter_from_name(term->input, &id))
            sum += term->factor * (double)spent->of[id];
        else if (by_reference && strcmp(term->input, REFERENCE) == 0)
            sum += term->factor * (double)budget_spent(b, by_reference);
        else
            return term->input;
    }
    // The nudge keeps 0.29 * 100, which is a hair under 29 in binary, from rounding down to 28.
    *limit = (uint64_t)fmin(fmax(sum + 1e-6, 0), 1e18);
    return NULL;
}

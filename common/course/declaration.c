#include "course/declaration.h"

#include <string.h>

#include "base/alloc.h"
#include "course/c_text.h"

enum { MOST_CASES = 1000 };

/* A reader takes a line's value. It returns NULL, or what such a line looks like. */
typedef const char *clause_reader(pool *p, declaration *d, clause c, const char *value);

bool clause_is_variable(const clause *c)
{
    return c->key <= KEY_SCRATCH;
}

static bool is_step(clause_key key)
{
    return key == KEY_CALL || key == KEY_UNCOUNTED;
}

static clause *variable_named(const declaration *d, const char *name)
{
    EACH_CLAUSE (c, d)
        if (clause_is_variable(c) && strcmp(c->name, name) == 0)
            return &d->clauses[c - d->clauses];
    return NULL;
}

const clause *declaration_next(const declaration *d, clause_key key, const clause *last)
{
    for (size_t i = last ? (size_t)(last - d->clauses) + 1 : 0; i < d->clause_count; i++)
        if (d->clauses[i].key == key)
            return &d->clauses[i];
    return NULL;
}

const clause *declaration_for(const declaration *d, clause_key key, const char *name)
{
    const clause *general = NULL;
    EACH_OF (c, d, key) {
        if (c->name && strcmp(c->name, name) == 0)
            return c;
        general = c->name ? general : c;
    }
    return general;
}

bool declaration_compares(const declaration *d, const clause *c)
{
    if (c->key == KEY_IN_OUT || c->key == KEY_OUTPUT)
        EACH_OF (original, d, KEY_ORIGINAL)
            if (c_mention(original->code, c->identifier))
                return true;
    return false;
}

/* A section's own lines of a key replace those that it inherited. */
static const char *append(pool *p, declaration *d, clause added)
{
    size_t kept_count = 0;
    EACH_CLAUSE (c, d) {
        bool is_same_key = c->key == added.key || (is_step(c->key) && is_step(added.key));
        if (!c->is_inherited || !is_same_key || added.key <= KEY_PREPARE)
            d->clauses[kept_count++] = *c;
    }
    d->clause_count = kept_count;
    *POOL_PUSH(p, d->clauses, d->clause_count) = added;
    return NULL;
}

/* Each of these takes what it reads off the front of the value. */

static const char *take_label(pool *p, const char **value)
{
    const char *start = *value, *colon = start + strcspn(start, ":()[]{};=\"? ");
    if (colon == start || *colon != ':' || colon[1] == ':')
        return NULL;
    *value = colon + 1 + strspn(colon + 1, " ");
    return c_trimmed(p, start, colon);
}

static const char *take_quoted(pool *p, const char **value)
{
    const char *start = *value;
    if (*start != '"')
        return NULL;
    const char *end = c_skip(start);
    *value = end + strspn(end, " ");
    return pool_format(p, "%.*s", (int)(end - start - 2), start + 1);
}

static string_list tuple_items(pool *p, const char *tuple)
{
    bool is_tuple = *tuple == '(' && !*c_skip(tuple);
    return c_split(p, is_tuple ? c_trimmed(p, tuple + 1, tuple + strlen(tuple) - 1) : tuple, ',');
}

static const char *read_code(pool *p, declaration *d, clause c, const char *value)
{
    c.name = take_label(p, &value);
    c.code = value;
    return append(p, d, c);
}

/* As in C, the variables of one line share a type. A bare name gives a variable another role. */
static const char *read_variables(pool *p, declaration *d, clause first, const char *value)
{
    string_list declarators = c_split(p, value, ',');
    for (size_t i = 0; i < declarators.count; i++) {
        clause c = first;
        const char *item = declarators.items[i], *rest = item + strcspn(item, "[=");
        clause *earlier = variable_named(d, item);
        if (earlier && earlier->is_inherited) {
            earlier->key = c.key;
            continue;
        }
        const char *head = c_trimmed(p, item, rest);
        c.name = c_last_name(head);
        bool is_first = !first.type;
        c.type = first.type = is_first ? c_trimmed(p, head, c.name) : first.type;
        c.identifier = pool_replace(p, c.name, ".", "_");
        for (; *rest == '['; rest = c_skip(rest))
            LIST_ADD(p, &c.sizes, c_trimmed(p, rest + 1, c_skip(rest) - 1));
        rest += strspn(rest, " ");
        c.code = *rest == '=' ? rest + 1 + strspn(rest + 1, " ") : NULL;
        if (!*c.type || !*c.name || (!is_first && c.name != head) || (*rest && !c.code) ||
            strchr(c.type, '*') || c.sizes.count > 3 ||
            (c.sizes.count ? c.key == KEY_LET : c.key > KEY_INPUT && c.key != KEY_OUTPUT))
            return "a variable looks like: float x[n] = random_between(0, 1)";
        if (text_starts_with(c.name, "d_") || (!c.name[1] && strchr("dit", *c.name)))
            return "a variable cannot be called d, i or t. Declare x, and a call's d_x is on the "
                   "device";
        earlier = variable_named(d, c.name);
        if (earlier && !earlier->is_inherited)
            return pool_format(p, "'%s' is declared twice", c.name);
        *(earlier ? earlier : POOL_PUSH(p, d->clauses, d->clause_count)) = c;
    }
    return NULL;
}

/* Makes each of the cases so far into several, one for each row of `NAMES: ROW, ROW...`. */
static const char *multiply_cases(pool *p, declaration *cases, const char *table)
{
    string_list halves = c_split(p, table, ':');
    if (halves.count < 2 || !*halves.items[0] || !*halves.items[1])
        return "cases look like 'n: 0, 1, 33' or '(nx, ny): (1, 1), (33, 7)'";
    string_list names = tuple_items(p, halves.items[0]);
    string_list rows = c_split(p, strchr(table, ':') + 1, ',');
    declaration product = {0};
    EACH_CLAUSE (c, cases)
        for (const char **row = rows.items; *row; row++) {
            string_list values = names.count > 1 ? tuple_items(p, *row) : c_split(p, *row, ',');
            if (values.count != names.count)
                return pool_format(p, "the case '%s' needs %zu value%s, one for each name", *row,
                                   names.count, text_plural(names.count));
            clause *added = POOL_PUSH(p, product.clauses, product.clause_count);
            *added = (clause){KEY_CASES, c->line, .words = c->words};
            list_add_all(p, &added->names, c->names.items);
            list_add_all(p, &added->names, names.items);
            list_add_all(p, &added->values, c->values.items);
            list_add_all(p, &added->values, values.items);
            if (product.clause_count > MOST_CASES)
                return pool_format(p, "a line may make at most %d cases", MOST_CASES);
        }
    *cases = product;
    return NULL;
}

static const char *read_cases(pool *p, declaration *d, clause first, const char *value)
{
    first.words = take_quoted(p, &value);
    declaration cases = {&first, 1};
    string_list tables = c_split(p, *value ? value : ":", ';');
    for (size_t i = 0; i < tables.count; i++) {
        const char *mistake = multiply_cases(p, &cases, tables.items[i]);
        if (mistake)
            return mistake;
    }
    EACH_CLAUSE (c, &cases)
        append(p, d, *c);
    return NULL;
}

static const char *read_more_cases(pool *p, declaration *d, clause first, const char *value)
{
    EACH_OF (c, d, KEY_CASES)
        d->clauses[c - d->clauses].is_inherited = false;
    return read_cases(p, d, first, value);
}

static const char *read_words(pool *p, declaration *d, clause c, const char *value)
{
    c.name = take_label(p, &value);
    c.words = take_quoted(p, &value);
    c.code = c.key == KEY_EXPLAIN && text_starts_with(value, "if ") ? value + strlen("if ") : NULL;
    if (!c.words || (*value && !c.code))
        return "words for the student go between double quotes";
    return append(p, d, c);
}

static const char *read_tolerance(pool *p, declaration *d, clause c, const char *value)
{
    c.name = take_label(p, &value);
    string_list terms = c_split(p, strcmp(value, "exact") == 0 ? "" : value, ',');
    for (size_t i = 0; i < terms.count; i++) {
        const char *term = terms.items[i], *amount = term + strcspn(term, " ");
        if (!text_starts_with(term, "absolute ") && !text_starts_with(term, "relative ") &&
            !text_starts_with(term, "slack "))
            return "a tolerance looks like 'absolute 1e-4, relative 1e-5', or is 'exact'";
        LIST_ADD(p, &c.names, c_trimmed(p, term, amount));
        LIST_ADD(p, &c.values, amount);
    }
    return append(p, d, c);
}

static const struct {
    const char *name;
    clause_key key;
    clause_reader *read;
} keys[] = {
    {"let", KEY_LET, read_variables},
    {"input", KEY_INPUT, read_variables},
    {"in-out", KEY_IN_OUT, read_variables},
    {"workspace", KEY_WORKSPACE, read_variables},
    {"output", KEY_OUTPUT, read_variables},
    {"scratch", KEY_SCRATCH, read_variables},
    {"prepare", KEY_PREPARE, read_code},
    {"include", KEY_INCLUDE, read_code},
    {"judge-include", KEY_JUDGE_INCLUDE, read_code},
    {"fields", KEY_FIELDS, read_code},
    {"case-title", KEY_CASE_TITLE, read_words},
    {"cases", KEY_CASES, read_cases},
    {"more-cases", KEY_CASES, read_more_cases},
    {"signature", KEY_SIGNATURE, read_code},
    {"part", KEY_PART, read_code},
    {"call", KEY_CALL, read_code},
    {"uncounted", KEY_UNCOUNTED, read_code},
    {"original", KEY_ORIGINAL, read_code},
    {"tolerance", KEY_TOLERANCE, read_tolerance},
    {"check", KEY_CHECK, read_code},
    {"explain", KEY_EXPLAIN, read_words},
    {"arguments", KEY_ARGUMENTS, read_words},
    {"input-file", KEY_INPUT_FILE, read_code},
};

bool declaration_has_key(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(name, keys[i].name) == 0)
            return true;
    return false;
}

const char *declaration_add(pool *p, declaration *d, const ini_entry *entry)
{
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(entry->key, keys[i].name) == 0)
            return c_is_balanced(entry->value)
                       ? keys[i].read(p, d, (clause){keys[i].key, .line = entry->line},
                                      entry->value)
                       : "a bracket or a quote is not closed";
    return pool_format(p, "an exercise has no key '%s'", entry->key);
}

void declaration_inherit(pool *p, declaration *d, const declaration *model)
{
    EACH_CLAUSE (c, model) {
        *POOL_PUSH(p, d->clauses, d->clause_count) = *c;
        d->clauses[d->clause_count - 1].is_inherited = true;
    }
}

/* They come first, since sizes and other values depend on them. */
static void declare_numbers_of_cases(pool *p, declaration *d)
{
    declaration all = {0};
    EACH_OF (c, d, KEY_CASES)
        for (const char **name = c->names.items; *name; name++)
            if (!variable_named(d, *name) && !variable_named(&all, *name))
                *POOL_PUSH(p, all.clauses, all.clause_count) =
                    (clause){KEY_INPUT, c->line, .name = *name, .identifier = *name, .type = "int"};
    EACH_CLAUSE (c, d)
        *POOL_PUSH(p, all.clauses, all.clause_count) = *c;
    *d = all;
}

/* Each parameter gets the variable of its name, and an output that is no array what is returned. */
static const char *declare_call(pool *p, declaration *d, const clause *signature)
{
    const char *open = strchr(signature->code, '(');
    if (!open)
        return "its signature looks like: void scale(float *d_x, float factor, int n)";
    if (c_mention(signature->code, "__global__"))
        return "a kernel needs a call that launches it, as in: call = scale<<<n / 128 + 1, "
               "128>>>(d_x, n)";
    const char *code = "", *function = c_last_name(c_trimmed(p, signature->code, open));
    string_list parameters = c_split(p, c_trimmed(p, open + 1, c_skip(open) - 1), ',');
    for (size_t i = 0; i < parameters.count; i++) {
        const char *name = c_last_name(parameters.items[i]);
        if (!variable_named(d, text_starts_with(name, "d_") ? name + 2 : name))
            return pool_format(p, "no variable and no 'cases' give a value to the parameter '%s'",
                               parameters.items[i]);
        code = pool_format(p, "%s%s%s", code, i ? ", " : "", name);
    }
    code = pool_format(p, "%s(%s)", function, code);
    EACH_OF (c, d, KEY_OUTPUT)
        if (!c->sizes.count && !text_starts_with(signature->code, "void "))
            code = pool_format(p, "%s = %s", c->identifier, code);
    return append(p, d, (clause){KEY_CALL, signature->line, .code = code});
}

/* An array that is left as zeros by mistake lets wrong answers pass. */
static bool is_filled_by_other_code(const declaration *d, const clause *v)
{
    for (const clause *c = v + 1; v->sizes.count && c != d->clauses + d->clause_count; c++)
        if (c->key <= KEY_PREPARE && c_mention(c->code, v->identifier))
            return true;
    return v->sizes.count && !*v->sizes.items[0];
}

static const char *lack_of_value(pool *p, const declaration *d, const clause *v)
{
    if (v->key <= KEY_WORKSPACE && !v->code && !is_filled_by_other_code(d, v))
        EACH_OF (c, d, KEY_CASES)
            if (list_find(&c->names, v->name) < 0)
                return pool_format(p, "'%s' has no value, and the cases on line %d give it none",
                                   v->name, c->line);
    return NULL;
}

static const char *find_flaw_in_judging(pool *p, const declaration *d, bool has_judge)
{
    bool has_check = has_judge || declaration_next(d, KEY_CHECK, NULL), has_result = false;
    if (has_judge &&
        (declaration_next(d, KEY_ORIGINAL, NULL) || declaration_next(d, KEY_CHECK, NULL)))
        return "both its judge in harness/ and its 'original' or 'check' would give the verdict: "
               "remove one";
    EACH_CLAUSE (v, d) {
        bool is_compared = declaration_compares(d, v);
        has_result = has_result || is_compared;
        if (!is_compared && !has_check && (v->key == KEY_OUTPUT || v->key == KEY_IN_OUT))
            return pool_format(p,
                               "no 'original' sets '%s', so nothing would judge it. The original "
                               "runs on the host, where no name has d_",
                               v->name);
        if ((v->key == KEY_TOLERANCE || v->key == KEY_EXPLAIN) && v->name &&
            !variable_named(d, v->name))
            return pool_format(p, "line %d is about '%s', which is not declared", v->line, v->name);
        if (lack_of_value(p, d, v))
            return lack_of_value(p, d, v);
    }
    return has_result || has_check ? NULL : "it needs an output or an in-out, and an original";
}

const char *declaration_complete(pool *p, declaration *d, bool has_judge)
{
    declare_numbers_of_cases(p, d);
    const clause *signature = declaration_next(d, KEY_SIGNATURE, NULL);
    const char *flaw =
        signature && !declaration_next(d, KEY_CALL, NULL) ? declare_call(p, d, signature) : NULL;
    if (flaw || declaration_next(d, KEY_CASES, NULL))
        return flaw ? flaw : find_flaw_in_judging(p, d, has_judge);
    return declaration_next(d, KEY_ORIGINAL, NULL) ? "it has an original, but no cases" : NULL;
}

const char *declaration_complete_inputs(pool *p, declaration *d)
{
    declare_numbers_of_cases(p, d);
    EACH_CLAUSE (v, d)
        if (lack_of_value(p, d, v))
            return lack_of_value(p, d, v);
    return NULL;
}

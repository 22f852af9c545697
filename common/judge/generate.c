/* Writes out, as C, the judge and the driver that an exercise's declaration stands for. Each piece
 * of the manifest's C keeps its line, so the compiler names a mistake there. */
#include "judge/answer.h"

#include <string.h>

#include "course/c_text.h"

typedef struct {
    pool *memory;
    const declaration *declared;
    const char *folder; // The lesson's, as it goes between C's quotes.
    text source;
    string_list done; // The variables that the driver has defined, or the judge has compared.
} writer;

static writer start(pool *p, const exercise *e)
{
    const char *folder = pool_replace(p, e->parent->folder, "\\", "\\\\");
    return (writer){p, &e->declared, .folder = pool_replace(p, folder, "\"", "\\\"")};
}

/* Writes a line of C that comes from the clause. */
__attribute__((format(printf, 3, 4))) static void emit(writer *w, const clause *from,
                                                       const char *format, ...)
{
    text_printf(&w->source, "#line %d \"%s/lesson.ini\"\n", from->line, w->folder);
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&w->source, format, arguments);
    va_end(arguments);
    text_printf(&w->source, "\n");
}

static void emit_includes(writer *w, clause_key key)
{
    EACH_OF (c, w->declared, key) {
        string_list headers = pool_split(w->memory, c->code, " ,");
        for (size_t i = 0; i < headers.count; i++)
            emit(w, c, "#include \"%s\"", headers.items[i]);
    }
}

static const char *element_count(writer *w, const clause *v)
{
    const char *product = "1";
    for (size_t i = 0; i < v->sizes.count; i++)
        product = pool_format(w->memory, "%s * (%s)", product, v->sizes.items[i]);
    return product;
}

/* Budgets can use a number, and reports show it as one. Any other value is an array of one. */
static bool is_number(const clause *v)
{
    return v->key == KEY_INPUT && !v->sizes.count &&
           (strcmp(v->type, "int") == 0 || strcmp(v->type, "float") == 0);
}

/* Returns C that makes the words, with the value of each {EXPRESSION} in its place. */
static const char *expanded(writer *w, const char *words)
{
    const char *pattern = "", *values = "";
    for (const char *open; (open = strchr(words, '{')) && c_skip(open); words = c_skip(open)) {
        pattern = pool_format(w->memory, "%s%.*s{}", pattern, (int)(open - words), words);
        values = pool_format(w->memory, "%s%s, ", values,
                             c_trimmed(w->memory, open + 1, c_skip(open) - 1));
    }
    return pool_format(w->memory, "declared_words(t, \"%s%s\", (double[]){%s0})", pattern, words,
                       values);
}

/* The judge's first half: the cases. */

static void emit_value(writer *w, const clause *from, const char *label, const clause *v,
                       const char *value)
{
    if (!v->sizes.count)
        emit(w, from, "%s: %s = DECLARED_VALUE(%s, %s); break;", label, v->identifier, v->type,
             value);
    else if (from != v && *value == '{')
        emit(w, from, "%s: DECLARED_COPY(%s, %s, (%s[])%s); break;", label, v->identifier,
             element_count(w, v), v->type, value);
    else
        emit(w, from, "%s: DECLARED_FILL(%s, %s, %s); break;", label, v->identifier,
             element_count(w, v), value);
}

static void emit_input(writer *w, const clause *v)
{
    if (v->sizes.count && !*v->sizes.items[0])
        return;
    if (v->sizes.count)
        emit(w, v, "%s *%s = trial_add_array(t, \"%s\", %s, sizeof(%s));", v->type, v->identifier,
             v->name, element_count(w, v), v->type);
    else
        emit(w, v, "%s %s;", v->type, v->identifier);

    emit(w, v, "switch (case_index) {");
    int index = 0;
    EACH_OF (c, w->declared, KEY_CASES) {
        int column = list_find(&c->names, v->name);
        if (column >= 0)
            emit_value(w, c, pool_format(w->memory, "case %d", index), v, c->values.items[column]);
        index++;
    }
    if (v->code)
        emit_value(w, v, "default", v, v->code);
    emit(w, v, "}");

    if (is_number(v))
        emit(w, v, "trial_set_%s(t, \"%s\", %s);", v->type, v->name, v->identifier);
    else if (!v->sizes.count && v->key == KEY_INPUT)
        emit(w, v, "trial_add_copy(t, \"%s\", &%s, 1, sizeof(%s));", v->name, v->identifier,
             v->type);
    if (!is_number(v) && v->key != KEY_LET)
        emit(w, v, "declared_type(t, NUMBER_TYPE(*(%s *)0));", v->type);
}

static const char *title_of(writer *w, const clause *one_case)
{
    const clause *usual = declaration_for(w->declared, KEY_CASE_TITLE, "");
    if (one_case->words || usual)
        return one_case->words ? one_case->words : usual->words;
    const char *title = "";
    EACH_CLAUSE (v, w->declared)
        if (is_number(v) && list_find(&one_case->names, v->name) >= 0)
            title = pool_format(w->memory, "%s%s%s = {%s}", title, *title ? ", " : "", v->name,
                                v->identifier);
    return title;
}

static void emit_cases(writer *w)
{
    text_printf(&w->source, "static void fill_case(trial *t, int case_index) {\n");
    EACH_CLAUSE (c, w->declared) {
        if (c->key <= KEY_WORKSPACE)
            emit_input(w, c);
        else if (c->key == KEY_PREPARE)
            emit(w, c, "%s;", c->code);
    }
    EACH_OF (c, w->declared, KEY_INPUT_FILE)
        emit(w, c, "declared_file_begin(); { %s; } declared_file_end(t, \"%s\");", c->code,
             c->name);
    EACH_OF (c, w->declared, KEY_ARGUMENTS)
        emit(w, c, "declared_file_begin(); fputs(%s, stdout); declared_file_end(t, \"\");",
             expanded(w, c->words));
    int count = 0;
    EACH_OF (c, w->declared, KEY_CASES)
        emit(w, c, "if (case_index == %d) trial_set_title(t, %s);", count++,
             expanded(w, title_of(w, c)));
    text_printf(&w->source,
                "}\nvoid judge_prepare(suite *s) {\n"
                "for (int k = 0; k < %d; k++) fill_case(suite_add(s, \"a case\"), k);\n}\n",
                count);
}

/* The judge's second half: the verdict. */

static void emit_expected(writer *w, const clause *v)
{
    const char *type = v->type, *name = v->name, *id = v->identifier;
    if (is_number(v))
        emit(w, v, "const %s %s = trial_%s(t, \"%s\");", type, id, type, name);
    else if (v->key == KEY_INPUT && v->sizes.count)
        emit(w, v, "const %s *%s = trial_array(t, \"%s\");", type, id, name);
    else if (v->key == KEY_INPUT)
        emit(w, v, "const %s %s = *(const %s *)trial_array(t, \"%s\");", type, id, type, name);
    else if (v->key != KEY_OUTPUT)
        emit(w, v, "%s *%s = trial_array_copy(t, \"%s\");", type, id, name);
    else if (v->sizes.count)
        emit(w, v, "%s *%s = trial_scratch(t, %s, sizeof(%s));", type, id, element_count(w, v),
             type);
    else
        emit(w, v, "%s %s = {0};", type, id);

    if (v->key == KEY_OUTPUT && v->sizes.count && v->code)
        emit(w, v,
             "%s *%s_at_first = trial_scratch(t, %s, sizeof(%s));"
             "DECLARED_FILL(%s, %s, %s_at_first[i] = DECLARED_VALUE(%s, %s));",
             type, id, element_count(w, v), type, id, element_count(w, v), id, type, v->code);
}

static void emit_explanations(writer *w, const char *result)
{
    EACH_OF (c, w->declared, KEY_EXPLAIN)
        if (c->name && result ? strcmp(c->name, result) == 0 : c->name == result)
            emit(w, c, "if (%s) judge_advise(t, \"%%s\", %s);", c->code ? c->code : "1",
                 expanded(w, c->words));
}

/* Values are compared as numbers of one type. Returns an expression of that type. */
static const char *emit_type_test(writer *w, const clause *v, const char *fields)
{
    string_list members = pool_split(w->memory, fields, " ");
    size_t count = members.count ? members.count : 1;
    const char *first = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *member =
            pool_format(w->memory, "(*(%s *)0)%s%s", v->type, members.count ? "." : "",
                        members.count ? members.items[i] : "");
        first = first ? first : member;
        emit(w, v, "DECLARED_REQUIRE(%s, %s, %s, %zu, %zu);", v->type, first, member, i, count);
    }
    return first;
}

static void emit_comparison(writer *w, const clause *v)
{
    const clause *members = declaration_for(w->declared, KEY_FIELDS, v->type);
    const clause *tolerance = declaration_for(w->declared, KEY_TOLERANCE, v->name);
    const char *fields = members && members->name ? members->code : "";
    const char *word = emit_type_test(w, v, fields);
    emit(w, v, "{ comparison compared = {\"%s\", %s%s, %s, \"%s\", .is_single = %d};", v->name,
         v->sizes.count ? "" : "&", v->identifier, element_count(w, v), fields, !v->sizes.count);
    for (size_t axis = 0; axis < 3 && axis < v->sizes.count && v->sizes.count > 1; axis++)
        emit(w, v, "compared.shape[%zu] = %s;", axis, v->sizes.items[v->sizes.count - 1 - axis]);
    if (v->key == KEY_IN_OUT)
        emit(w, v, "compared.before = trial_array(t, \"%s\");", v->name);
    else if (v->sizes.count && v->code)
        emit(w, v, "compared.before = %s_at_first;", v->identifier);
    if (!tolerance)
        emit(w, v,
             "_Static_assert(!NUMBER_IS_REAL(%s), \"%s needs a tolerance, such as [tolerance = "
             "relative 1e-5]\");",
             word, v->name);
    for (size_t i = 0; tolerance && i < tolerance->names.count; i++) {
        if (strcmp(tolerance->names.items[i], "slack") == 0)
            emit(w, tolerance, "DECLARED_SLACK(compared, %s);", tolerance->values.items[i]);
        else
            emit(w, tolerance, "compared.%s = %s;", tolerance->names.items[i],
                 tolerance->values.items[i]);
    }
    emit(w, v, "if (declared_differs(t, &compared, NUMBER_TYPE(%s))) {", word);
    emit_explanations(w, v->name);
    emit(w, v, "}}");
}

/* The first wrong result is the one shown, so they are taken as the original comes to them. */
static void emit_comparisons(writer *w)
{
    EACH_OF (original, w->declared, KEY_ORIGINAL)
        for (const char *at = original->code; *at; at++)
            EACH_CLAUSE (v, w->declared)
                if (clause_is_variable(v) && text_starts_with(at, v->identifier) &&
                    declaration_compares(w->declared, v) && list_find(&w->done, v->name) < 0 &&
                    c_mention(original->code, v->identifier) == at) {
                    LIST_ADD(w->memory, &w->done, v->name);
                    emit_comparison(w, v);
                }
}

static void emit_verdict(writer *w)
{
    text_printf(&w->source, "void judge_trial(trial *t) {\n");
    for (clause_key key = KEY_INPUT; key <= KEY_OUTPUT; key++)
        EACH_OF (v, w->declared, key)
            emit_expected(w, v);
    EACH_CLAUSE (c, w->declared) {
        if (c->key == KEY_ORIGINAL || c->key == KEY_CHECK)
            emit(w, c, "%s;", c->code);
        if (c->key == KEY_ORIGINAL && !declaration_next(w->declared, KEY_ORIGINAL, c))
            emit_comparisons(w);
    }
    emit_explanations(w, NULL);
    text_printf(&w->source, "}\n");
}

const char *generate_judge(pool *p, const exercise *e)
{
    writer w = start(p, e);
    if (!declaration_next(w.declared, KEY_CASES, NULL))
        return NULL;
    // A port's is empty, since its original is a program.
    bool has_verdict = e->kind == EXERCISE_PORT ||
                       declaration_next(w.declared, KEY_ORIGINAL, NULL) ||
                       declaration_next(w.declared, KEY_CHECK, NULL);
    text_printf(&w.source, "#include \"kit/declared.h\"\n");
    emit_includes(&w, KEY_INCLUDE);
    emit_includes(&w, KEY_JUDGE_INCLUDE);
    if (!has_verdict)
        text_printf(&w.source, "#include \"harness/%s.judge.c\"\n", e->name);
    emit_cases(&w);
    if (has_verdict)
        emit_verdict(&w);
    return pool_keep(p, text_take(&w.source));
}

/* The driver. */

static void emit_variables_of(writer *w, const char *code);

static void emit_variable(writer *w, const clause *v, const char *id, const char *where)
{
    static const char *const getters[] = {[KEY_INPUT] = "input",
                                          [KEY_IN_OUT] = "in_out",
                                          [KEY_WORKSPACE] = "workspace",
                                          [KEY_OUTPUT] = "output",
                                          [KEY_SCRATCH] = "scratch"};
    const char *type = v->type, *name = v->name, *size = "", *getter = getters[v->key];
    if (v->key >= KEY_OUTPUT) {
        emit_variables_of(w, element_count(w, v));
        size = pool_format(w->memory, "%s, sizeof(%s), ", element_count(w, v), type);
    }
    const char *array =
        pool_format(w->memory, "(%s *)driver_%s(d, \"%s\", %s%s)", type, getter, name, size, where);
    if (v->sizes.count || id != v->identifier)
        emit(w, v, "%s *%s = %s;", type, id, array);
    else if (is_number(v))
        emit(w, v, "%s %s = driver_%s(d, \"%s\");", type, id, type, name);
    else if (v->key == KEY_INPUT)
        emit(w, v, "%s %s = *%s;", type, id, array);
    else
        emit(w, v, "%s %s; memset(&%s, 0xff, sizeof(%s));", type, id, id, type);
}

/* An array is made just before its first use, so that no earlier part is expected to read or fill
 * it. How the code spells it says where: x is on the host, and d_x on the device. */
static void emit_variables_of(writer *w, const char *code)
{
    EACH_CLAUSE (v, w->declared)
        for (int on_device = 0; on_device < 2 && v->key >= KEY_INPUT && v->key <= KEY_SCRATCH;
             on_device++) {
            const char *id =
                on_device ? pool_format(w->memory, "d_%s", v->identifier) : v->identifier;
            if (c_mention(code, id) && list_find(&w->done, id) < 0) {
                LIST_ADD(w->memory, &w->done, id);
                emit_variable(w, v, id, on_device ? "ON_DEVICE" : "ON_HOST");
            }
        }
}

static void emit_call(writer *w, const clause *call)
{
    const clause *usual = declaration_for(w->declared, KEY_PART, "");
    const char *part = usual && !call->name
                           ? usual->code
                           : pool_format(w->memory, "\"%s\"", call->name ? call->name : "call");
    emit_variables_of(w, part);
    emit(w, call, "driver_begin(d, %s); %s; driver_end(d);", part, call->code);
}

const char *generate_driver(pool *p, const exercise *e)
{
    writer w = start(p, e);
    if (!declaration_next(w.declared, KEY_CALL, NULL))
        return NULL;
    text_printf(&w.source, "#include <stdlib.h>\n#include <string.h>\n#include \"kit/driver.h\"\n");
    emit_includes(&w, KEY_INCLUDE);
    EACH_OF (c, w.declared, KEY_SIGNATURE)
        emit(&w, c, "%s;", c->code);

    text_printf(&w.source, "void drive(driver *d) {\n");
    EACH_CLAUSE (c, w.declared) {
        if (c->key == KEY_CALL || c->key == KEY_UNCOUNTED)
            emit_variables_of(&w, c->code);
        if (c->key == KEY_CALL)
            emit_call(&w, c);
        else if (c->key == KEY_UNCOUNTED)
            emit(&w, c, "%s;", c->code);
    }
    EACH_OF (v, w.declared, KEY_OUTPUT)
        if (!v->sizes.count && list_find(&w.done, v->identifier) >= 0)
            emit(&w, v, "driver_result(d, \"%s\", &%s, 1, sizeof(%s), ON_HOST);", v->name,
                 v->identifier, v->type);
    text_printf(&w.source, "}\n");
    return pool_keep(p, text_take(&w.source));
}

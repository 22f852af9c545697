#include "course/port.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/sha256.h"

enum { DEFAULT_HOST_PERCENT = 50, MOST_STEPS = 9 };

static const char *const usual_hints[] = {
    "Start from a copy of the original, which is your oracle. Find the loop that takes its time.",
    "Move that one loop to a kernel, with copies on both sides of it, and check. Then the next.",
    "Once every loop is a kernel, take out the copies between them, so that the data stays there.",
    NULL};

bool project_is_makefile(const char *path)
{
    return strcmp(path_name(path), "Makefile") == 0;
}

/* nvcc hands names to a shell. */
bool project_takes(const char *name)
{
    return fnmatch("[[:alnum:]_]*([[:alnum:]_.+-]).@(c|cu|cpp|cc|h|cuh|mk)", name, FNM_EXTMATCH) ==
           0;
}

const char *project_path(pool *p, const char *path, const char *name)
{
    return pool_format(p, "%s/%s", path_folder(p, path), name);
}

string_list project_names(pool *p, const char *path)
{
    string_list names = {0};
    LIST_ADD(p, &names, path_name(path));
    string_list beside =
        project_is_makefile(path) ? folder_list(p, path_folder(p, path)) : (string_list){0};
    for (size_t i = 0; i < beside.count; i++)
        if (project_takes(beside.items[i]) && file_exists(project_path(p, path, beside.items[i])))
            LIST_ADD(p, &names, beside.items[i]);
    return names;
}

const char *project_stamp(pool *p, const char *path)
{
    string_list names = project_names(p, path), stamps = {0};
    for (size_t i = 0; i < names.count; i++)
        LIST_ADD(p, &stamps, names.items[i], file_stamp(p, project_path(p, path, names.items[i])));
    return pool_format(p, "%s", sha256_of_strings(stamps.items).hex);
}

/* The simulator keeps the last two in the folder where the program runs. */
static const char *why_no_file_name(pool *p, const char *name)
{
    if (name && fnmatch("[[:alnum:]_]*([[:alnum:]_.-])", name, FNM_EXTMATCH) == 0 &&
        strcmp(name, "report") != 0 && strcmp(name, "trace") != 0)
        return NULL;
    return pool_format(p, "'%s' will not do as a file's name. Write one like points.txt",
                       name ? name : "");
}

static const char *find_flaw_in_clause(pool *p, const clause *c)
{
    if (c->key == KEY_INPUT_FILE && !c->name)
        return "an input file looks like: input-file = points.txt: printf(\"%d\\n\", n)";
    if (c->key == KEY_INPUT_FILE)
        return why_no_file_name(p, c->name);
    if (c->key == KEY_TOLERANCE) {
        for (size_t i = 0; i < c->names.count; i++) {
            char *end;
            double amount = strtod(c->values.items[i], &end);
            if (*end || !(amount >= 0) || strcmp(c->names.items[i], "slack") == 0 ||
                (strcmp(c->names.items[i], "relative") == 0 && amount >= 0.5))
                return "a port's tolerance is 'exact', or small numbers: absolute 1e-4, relative "
                       "1e-5";
        }
        return NULL;
    }
    bool is_for_function = (clause_is_variable(c) && c->key > KEY_INPUT) || c->key == KEY_FIELDS ||
                           (c->key >= KEY_SIGNATURE && c->key <= KEY_EXPLAIN);
    return is_for_function ? "this key is for a function, and a port is a whole program" : NULL;
}

static const char *find_flaw(pool *p, const exercise *e)
{
    const declaration *d = &e->declared;
    EACH_CLAUSE (c, d) {
        const char *flaw = find_flaw_in_clause(p, c);
        if (!flaw && c->key == KEY_TOLERANCE && c->name && list_find(&e->output_files, c->name) < 0)
            flaw = pool_format(p, "'%s' is no output-file", c->name);
        if (flaw)
            return pool_format(p, "line %d: %s", c->line, flaw);
    }
    for (size_t i = 0; i < e->output_files.count; i++)
        if (why_no_file_name(p, e->output_files.items[i]))
            return why_no_file_name(p, e->output_files.items[i]);
    if (!declaration_next(d, KEY_CASES, NULL) || !declaration_for(d, KEY_TOLERANCE, ""))
        return "a port needs cases and a tolerance";
    if (e->budget_count > MOST_STEPS)
        return pool_format(p, "a port has at most %d budgets", MOST_STEPS);
    if (!project_is_makefile(e->program) && !text_ends_with(e->program, ".c"))
        return "its program is NAME.c, or FOLDER/Makefile";
    if (project_is_makefile(e->file) ? fnmatch("+([a-z0-9-])/Makefile", e->file, FNM_EXTMATCH) != 0
                                     : strchr(e->file, '/') || !text_ends_with(e->file, ".cu"))
        return "its file is NAME.cu, or FOLDER/Makefile";
    return NULL;
}

const char *port_complete(pool *p, exercise *e)
{
    if (e->kind != EXERCISE_PORT) {
        bool has_key = e->program || e->output_files.count || e->max_host_work ||
                       declaration_next(&e->declared, KEY_ARGUMENTS, NULL) ||
                       declaration_next(&e->declared, KEY_INPUT_FILE, NULL);
        return has_key ? "it has a key that only goes with 'kind = port'" : NULL;
    }
    e->program = e->program ? e->program : pool_format(p, "%s.c", e->name);
    if (!e->file)
        e->file = project_is_makefile(e->program) ? e->program : pool_format(p, "%s.cu", e->name);
    if (!e->starter_fails)
        e->starter_fails = project_is_makefile(e->file) ? "not-on-gpu" : "wrong-result";
    if (!e->hints.count)
        list_add_all(p, &e->hints, usual_hints);
    e->max_host_work = e->max_host_work ? e->max_host_work : DEFAULT_HOST_PERCENT;
    const char *flaw = declaration_complete_inputs(p, &e->declared);
    return flaw ? flaw : find_flaw(p, e);
}

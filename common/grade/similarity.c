#include "grade/similarity.h"

#include "base/files.h"
#include "course/port.h"
#include "grade/state.h"

static const char *read_or_nothing(pool *p, const char *path)
{
    const char *contents = file_read(p, path, ANSWER_LIMIT_BYTES, NULL);
    return contents ? contents : "";
}

/* An answer with a Makefile becomes one file of all its sources. */
static const char *code_of(pool *p, const char *path)
{
    string_list names = project_names(p, path);
    const char *code = "";
    for (size_t i = project_is_makefile(path); i < names.count; i++)
        code =
            pool_format(p, "%s%s", code, read_or_nothing(p, project_path(p, path, names.items[i])));
    return code;
}

/* All that a student is meant to copy from. It is one file, since Dolos takes no more. */
static const char *base_code(const grading *g, const exercise *x)
{
    pool *p = g->memory;
    const char *folder = x->parent->folder;
    return pool_format(p, "%s\n%s\n%s", code_of(p, answer_path(p, &g->site, FROM_STARTERS, x)),
                       code_of(p, x->program ? pool_format(p, "%s/%s", folder, x->program)
                                             : pool_format(p, "%s/%s.original.c", folder, x->name)),
                       read_or_nothing(p, pool_format(p, "%s/original.c", folder)));
}

static const char *add_exercise(const grading *g, const roster *class, const exercise *x,
                                const char *folder)
{
    pool *p = g->memory;
    const char *file = project_is_makefile(x->file) ? pool_format(p, "%s.cu", x->name) : x->file;
    const char *trouble =
        file_write(p, pool_format(p, "%s/base/%s", folder, file), base_code(g, x));
    for (size_t i = 0; i < class->student_count && !trouble; i++) {
        const student *who = &class->students[i];
        origin taken = {ORIGIN_FOLDER, state_student_path(g, who, "lessons")};
        const char *answer = code_of(p, answer_path(p, &g->site, &taken, x));
        if (*answer)
            trouble =
                file_write(p, pool_format(p, "%s/students/%s/%s", folder, who->key, file), answer);
    }
    return trouble;
}

const char *similarity_write(const grading *g, const roster *class)
{
    const char *trouble = NULL;
    for (size_t i = 0; i < g->rules.exercises.count && !trouble; i++) {
        pool scratch = {0};
        grading brief = *g;
        brief.memory = &scratch;
        const exercise *x = g->rules.exercises.items[i];
        const char *folder = pool_format(&scratch, "%s/similarity/%s", g->out, x->id);
        // A detector's report, which may lie beside them, stays.
        folder_remove(pool_format(&scratch, "%s/students", folder));
        trouble = add_exercise(&brief, class, x, folder);
        trouble = trouble ? pool_format(g->memory, "%s", trouble) : NULL;
        pool_free(&scratch);
    }
    return trouble;
}

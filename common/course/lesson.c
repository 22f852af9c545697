#include "course/lesson.h"

#include <string.h>

#include "base/text.h"

const char *exercise_kind_name(exercise_kind kind)
{
    return (const char *[EXERCISE_KIND_COUNT]){"mend", "write", "port"}[kind];
}

const exercise *lesson_exercise(const lesson *l, const char *name)
{
    for (size_t i = 0; i < l->exercise_count; i++)
        if (strcmp(l->exercises[i].name, name) == 0)
            return &l->exercises[i];
    return NULL;
}

bool exercise_has_budget(const exercise *e, bool (*test)(const budget *))
{
    for (size_t i = 0; i < e->budget_count; i++)
        if (test(&e->budgets[i]))
            return true;
    return false;
}

bool exercise_uses_device(const exercise *e)
{
    return e->kind == EXERCISE_PORT || text_ends_with(e->file, ".cu");
}

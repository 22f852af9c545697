#include "course/course.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "base/spelling.h"

enum { MANIFEST_LIMIT_BYTES = 1 << 20 };

long lesson_number_in(const char *id)
{
    return isdigit((unsigned char)*id) ? strtol(id, NULL, 10) : -1;
}

/* A teacher may have used a number before the course did. */
static void yield_numbers(course *c)
{
    for (lesson *l = c->lessons; l < c->lessons + c->lesson_count; l++)
        for (const lesson *other = c->lessons; other < c->lessons + c->lesson_count; other++)
            if (other->edition < l->edition &&
                lesson_number_in(other->name) == lesson_number_in(l->name))
                l->number = l->name;
}

const char *course_load(pool *p, const char *root, course *c)
{
    string_list names = folder_list(p, pool_format(p, "%s/lessons", root));
    *c = (course){.lessons = pool_zeroed(p, names.count, sizeof(lesson))};
    for (size_t i = 0; i < names.count; i++) {
        const char *folder = pool_format(p, "%s/lessons/%s", root, names.items[i]);
        const char *path = pool_format(p, "%s/lesson.ini", folder);
        if (!file_exists(path))
            continue;
        const char *contents = file_read(p, path, MANIFEST_LIMIT_BYTES, NULL);
        if (!contents)
            return pool_format(p, "%s: %s", path, strerror(errno));
        lesson *l = &c->lessons[c->lesson_count++];
        const char *mistake = manifest_parse(p, folder, contents, l);
        if (mistake)
            return mistake;
        for (size_t k = 0; k < l->exercise_count; k++)
            *POOL_PUSH(p, c->exercises.items, c->exercises.count) = &l->exercises[k];
    }
    yield_numbers(c);
    return c->lesson_count ? NULL : pool_format(p, "%s/lessons holds no lesson", root);
}

static bool names_exercise(pool *p, const char *id, const exercise *e)
{
    const lesson *l = e->parent;
    string_list names = {0};
    LIST_ADD(p, &names, e->id, pool_format(p, "%s/%s", l->number, e->name), l->name, l->number,
             l->number + strspn(l->number, "0"));
    if (*id && list_find(&names, id) >= 0)
        return true;
    // A shell completes paths, so they are welcome too.
    const char *path = path_resolve(p, id);
    l = l->published ? l->published : l;
    return path && (strcmp(path, l->folder) == 0 ||
                    strcmp(path, pool_format(p, "%s/%s", l->folder, e->file)) == 0);
}

static const char *nearest_id(pool *p, const course *c, const char *id)
{
    // Each way to spell a thing, beside the ID to suggest for it.
    string_list spellings = {0}, ids = {0};
    for (size_t i = 0; i < c->lesson_count; i++) {
        const lesson *l = &c->lessons[i];
        LIST_ADD(p, &spellings, l->name, l->number);
        LIST_ADD(p, &ids, l->name, l->name);
    }
    for (size_t i = 0; i < c->exercises.count; i++) {
        const exercise *e = c->exercises.items[i];
        LIST_ADD(p, &spellings, e->id, e->name);
        LIST_ADD(p, &ids, e->id, e->id);
    }
    return ids.items ? ids.items[list_find(&spellings, spelling_nearest(id, &spellings))] : "";
}

const char *course_select(pool *p, const course *c, const string_list *ids, exercise_list *chosen)
{
    const exercise_list *all = &c->exercises;
    bool *wanted = pool_zeroed(p, all->count, sizeof *wanted);
    for (size_t k = 0; k < ids->count; k++) {
        const char *id = ids->items[k];
        bool known = false;
        for (size_t i = 0; i < all->count; i++)
            if (names_exercise(p, id, all->items[i]))
                known = wanted[i] = true;
        // A page's 11/NAME still works where a teacher's lesson has taken the 11.
        for (size_t i = 0; !known && i < all->count; i++) {
            const exercise *e = all->items[i];
            if (strcmp(id, pool_format(p, "%ld/%s", lesson_number_in(e->id), e->name)) == 0 &&
                e->parent->number == e->parent->name)
                known = wanted[i] = true;
        }
        if (!known)
            return pool_format(p, "there is no lesson or exercise '%s'. Did you mean %s?", id,
                               nearest_id(p, c, id));
    }
    *chosen = (exercise_list){0};
    for (size_t i = 0; i < all->count; i++)
        if (wanted[i] || ids->count == 0)
            *POOL_PUSH(p, chosen->items, chosen->count) = all->items[i];
    return NULL;
}

exercise_list course_up_to_edition(pool *p, const exercise_list *among, int edition)
{
    exercise_list kept = {0};
    for (size_t i = 0; i < among->count; i++)
        if (among->items[i]->parent->edition <= edition)
            *POOL_PUSH(p, kept.items, kept.count) = among->items[i];
    return kept;
}

const lesson *course_lesson_on(const course *c, const char *topic)
{
    for (size_t i = 0; i < c->lesson_count; i++)
        if (list_find(&c->lessons[i].topics, topic) >= 0)
            return &c->lessons[i];
    return NULL;
}

/* Starts a new exercise from the small one in course/scaffold/, which already works. */
#include "course/course.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/files.h"

/* The manifest is last, so that a failure leaves the course whole. */
typedef struct {
    const char *model, *path;
} part;

static const part port_parts[] = {
    {NULL, "lessons/@LESSON@/@NAME@.c"},
    {"port.cu", "lessons/@LESSON@/@NAME@.cu"},
    {"port-page.md", "lessons/@LESSON@/@NAME@.md"},
    {"port-section.ini", "lessons/@LESSON@/lesson.ini"},
};

static const part usual_parts[] = {
    {"starter.cu", "lessons/@LESSON@/@NAME@.cu"},    {"page.md", "lessons/@LESSON@/@NAME@.md"},
    {"solution.cu", "solutions/@LESSON@/@NAME@.cu"}, {"debrief.md", "solutions/@LESSON@/@NAME@.md"},
    {"section.ini", "lessons/@LESSON@/lesson.ini"},
};

static const char *filled_in(pool *p, const char *model, const char *lesson_name, const char *name)
{
    const char *function = pool_format(p, "%s_on_gpu", pool_replace(p, name, "-", "_"));
    model = pool_replace(p, pool_replace(p, model, "@LESSON@", lesson_name), "@NAME@", name);
    return pool_replace(p, model, "@FUNCTION@", function);
}

static const lesson *lesson_called(const course *c, const char *name)
{
    for (const lesson *l = c->lessons; l != c->lessons + c->lesson_count; l++)
        if (strcmp(name, l->name) == 0 || strcmp(name, l->number) == 0)
            return l;
    return NULL;
}

static const char *why_no_new_lesson(pool *p, const course *c, const char *name)
{
    int digit_count = (int)strspn(name, "0123456789");
    if (!text_is_plain_name(name) || !digit_count || name[digit_count] != '-')
        return pool_format(p, "there is no lesson '%s'. A new one is named like 50-my-topic.",
                           name);
    const lesson *twin = lesson_called(c, pool_format(p, "%.*s", digit_count, name));
    return twin ? pool_format(p, "%s has that number already", twin->name) : NULL;
}

const char *scaffold_exercise(pool *p, const setup *s, const course *c, const char *program,
                              const char **id, string_list *written)
{
    string_list words = pool_split(p, *id, "/");
    if (words.count != 2 || !text_is_plain_name(words.items[1]) ||
        !isalpha((unsigned char)*words.items[1]))
        return "a new exercise is LESSON/NAME, such as 50-vectors/saxpy. Its name starts with a "
               "letter, and has only a-z, 0-9 and -.";
    const lesson *l = lesson_called(c, words.items[0]);
    const char *lesson_name = l ? l->name : words.items[0], *name = words.items[1];
    const char *mistake = l ? NULL : why_no_new_lesson(p, c, lesson_name);
    if (mistake)
        return mistake;
    *id = pool_format(p, "%s/%s", lesson_name, name);
    if (l && lesson_exercise(l, name))
        return pool_format(p, "%s exists already", *id);

    const part *parts = program ? port_parts : usual_parts;
    size_t manifest = (program ? COUNT_OF(port_parts) : COUNT_OF(usual_parts)) - 1;
    for (size_t i = 0; i <= manifest; i++) {
        LIST_ADD(p, written, filled_in(p, parts[i].path, lesson_name, name));
        if (i != manifest && access(pool_format(p, "%s/%s", s->root, written->items[i]), F_OK) == 0)
            return pool_format(p, "%s is in the way. Nothing was changed.", written->items[i]);
    }

    const char *top = l ? l->manifest
                        : pool_format(p, "version = 1\ntitle = %s\n",
                                      pool_replace(p, strchr(lesson_name, '-') + 1, "-", " "));
    for (size_t i = 0; i <= manifest; i++) {
        const char *path =
            !parts[i].model ? program
                            : pool_format(p, "%s/course/scaffold/%s.in", s->common, parts[i].model);
        const char *model = file_read(p, path, 1 << 20, NULL);
        if (!model)
            return pool_format(p, "cannot read %s: %s", path, strerror(errno));
        const char *contents = pool_format(p, "%s%s", i == manifest ? top : "",
                                           filled_in(p, model, lesson_name, name));
        mistake = file_write(p, pool_format(p, "%s/%s", s->root, written->items[i]), contents);
        if (mistake)
            return mistake;
    }
    return NULL;
}

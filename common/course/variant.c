#include "course/variant.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "base/sha256.h"
#include "course/passages.h"
#include "course/port.h"
#include "course/starters.h"
#include "course/student_name.h"

#define LABEL_START "Warpup variant "

enum { FILE_LIMIT_BYTES = 1 << 28, CODE_DIGITS = 6, NUMBER_DIGITS = 12 };

/* What one exercise is to become. */
typedef struct {
    size_t variant;
    variant_label label;
} wish;

static const lesson *published(const lesson *l)
{
    return l->published ? l->published : l;
}

/* In a clone, the student may have edited the starters. */
static const char *read_folder(pool *p, const setup *s, const lesson *l, const char *folder,
                               lesson_files *files)
{
    const char *own = pool_format(p, "lessons/%s", l->name), *trouble = NULL;
    string_list names = folder_list(p, pool_format(p, "%s/%s", s->root, folder));
    // Beside a Makefile, the student may also have added files and removed them.
    const char *makefile = pool_format(p, "%s/Makefile", path_from(folder, own));
    for (size_t i = 0; i < l->exercise_count && path_is_inside(folder, own); i++)
        if (strcmp(l->exercises[i].file, makefile) == 0)
            names = folder_list(p, path_folder(p, starter_path(p, s, l->name, makefile)));
    for (size_t i = 0; i < names.count && !trouble; i++) {
        lesson_file file = {.path = pool_format(p, "%s/%s", folder, names.items[i])};
        const char *from = path_is_inside(file.path, own)
                               ? starter_path(p, s, l->name, path_from(file.path, own))
                               : pool_format(p, "%s/%s", s->root, file.path);
        if (strstr(file.path, "/harness/starters")) // The copy's own are pristine.
            continue;
        if (folder_exists(from))
            trouble = read_folder(p, s, l, file.path, files);
        else if ((file.bytes = file_read(p, from, FILE_LIMIT_BYTES, &file.size_bytes)))
            *POOL_PUSH(p, files->items, files->count) = file;
        else if (errno != ENOENT)
            trouble = pool_format(p, "cannot read %s: %s", from, strerror(errno));
    }
    return trouble;
}

const char *variant_label_line(pool *p, const exercise *e, variant_label label)
{
    return pool_format(p, "%s " LABEL_START "%s for %s. Keep this line: the grader reads it.",
                       project_is_makefile(e->file) ? "#" : "//", label.code, label.name);
}

static const char *mark_exercise(pool *p, const exercise *e, const wish *w, lesson_files *files)
{
    const char *name = e->parent->name;
    const char *path = pool_format(p, "lessons/%s/harness/%s.variants", name, e->name);
    const lesson_file *open = lesson_files_find(files, path);
    const lesson_file *closed =
        lesson_files_find(files, pool_format(p, "solutions/%s.variants", e->id));
    if (!open && strcmp(e->choices.owner, e->name) == 0)
        return pool_format(p, "%s has choices, but there is no %s to say what they change", e->id,
                           path);
    const char *mistake = open ? passages_mark(p, e, w->variant, open, files) : NULL;
    mistake = !mistake && closed ? passages_mark(p, e, w->variant, closed, files) : mistake;

    // At the end, where it moves no line that the page may cite.
    lesson_file *starter = lesson_files_find(files, pool_format(p, "lessons/%s/%s", name, e->file));
    if (starter && w->label.name)
        *POOL_PUSH(p, starter->replacements, starter->replacement_count) =
            (replacement){starter->size_bytes, starter->size_bytes,
                          pool_format(p, "\n%s\n", variant_label_line(p, e, w->label)), path};
    return mistake;
}

/* Others may be making the same folder, so it appears whole or not at all. */
static const char *store(pool *p, const setup *s, const lesson_files *files)
{
    string_list contents = {0};
    for (const lesson_file *f = files->items; f < files->items + files->count; f++)
        LIST_ADD(p, &contents, f->path,
                 pool_format(p, "%s", sha256_of(f->bytes, f->size_bytes).hex));
    const char *root =
        pool_format(p, "%s/variants/%s", s->cache, sha256_of_strings(contents.items).hex);
    if (folder_exists(root))
        return root;
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch)
        return NULL;
    const char *draft = pool_format(p, "%s/draft", scratch);
    const char *solutions = pool_format(p, "%s/solutions", draft);
    // A confined compiler reads the headers as another user, and has no business with the rest.
    mode_t mask = umask(022);
    bool is_written = folder_make(solutions) && chmod(solutions, 0700) == 0;
    for (const lesson_file *f = files->items; is_written && f < files->items + files->count; f++)
        is_written = file_replace(pool_format(p, "%s/%s", draft, f->path), f->bytes, f->size_bytes);
    is_written = is_written && folder_make(path_folder(p, root)) &&
                 (rename(draft, root) == 0 || folder_exists(root));
    int cause = errno;
    umask(mask);
    folder_remove(scratch);
    errno = cause;
    return is_written ? root : NULL;
}

static void move_links(pool *p, const char *root, const lesson_files *files, string_list *links)
{
    for (size_t i = 0; i < links->count; i++) {
        const char *link = pool_replace(p, links->items[i], "/harness/starters/", "/");
        if (lesson_files_find(files, link))
            links->items[i] = pool_format(p, "%s/%s", root, link);
    }
}

static bool has_same_exercises(const lesson *l, const lesson *other)
{
    bool is_same = l->exercise_count == other->exercise_count;
    for (size_t i = 0; is_same && i < l->exercise_count; i++)
        is_same = strcmp(l->exercises[i].id, other->exercises[i].id) == 0 &&
                  strcmp(l->exercises[i].file, other->exercises[i].file) == 0;
    return is_same;
}

static const char *make(pool *p, const setup *s, const lesson *l, const wish *wishes, lesson *made)
{
    lesson_files files = {0};
    const char *own = pool_format(p, "lessons/%s", l->name);
    const char *mistake = read_folder(p, s, l, own, &files);
    if (!mistake)
        mistake = read_folder(p, s, l, pool_format(p, "solutions/%s", l->name), &files);
    for (size_t i = 0; i < l->exercise_count && !mistake; i++)
        if (wishes[i].variant)
            mistake = mark_exercise(p, &l->exercises[i], &wishes[i], &files);
    if (mistake)
        return mistake;
    string_list rewritten = {0};
    for (size_t i = 0; i < files.count; i++)
        if (passages_apply(p, &files.items[i]))
            LIST_ADD(p, &rewritten, files.items[i].path);

    const char *root = store(p, s, &files);
    const lesson_file *manifest = lesson_files_find(&files, pool_format(p, "%s/lesson.ini", own));
    if (!root || !manifest)
        return setup_cache_trouble(p, s);
    mistake = manifest_parse(p, pool_format(p, "%s/%s", root, own), manifest->bytes, made);
    if (mistake)
        return pool_format(p, "in a variant of %s: %s", l->name, mistake);
    if (!has_same_exercises(l, made))
        return pool_format(p, "a variant of %s changes its exercises or their files' names",
                           l->name);
    made->name = l->name;
    made->number = l->number; // The course may have changed it.
    made->published = l;
    made->rewritten = rewritten;
    move_links(p, root, &files, &made->demo.links);
    for (size_t i = 0; i < made->exercise_count; i++) {
        move_links(p, root, &files, &made->exercises[i].links);
        made->exercises[i].holder = wishes[i].label.name;
        made->exercises[i].variant_code = wishes[i].label.code;
    }
    return NULL;
}

const char *variant_make(pool *p, const setup *s, const exercise *e, size_t variant, lesson *made)
{
    const lesson *l = published(e->parent);
    wish *wishes = pool_zeroed(p, l->exercise_count, sizeof *wishes);
    for (size_t i = 0; i < l->exercise_count; i++)
        if (l->exercises[i].choices.count &&
            strcmp(l->exercises[i].choices.owner, e->choices.owner) == 0)
            wishes[i].variant = variant;
    return make(p, s, l, wishes, made);
}

/* Nobody gets variant 0, to which the solution is public. */
static wish wish_for(pool *p, const exercise *e, const variant_holder *holder)
{
    sha256 digest = sha256_of_strings(
        (const char *[]){"choices", holder->key, e->parent->name, e->choices.owner, NULL});
    digest.hex[NUMBER_DIGITS] = '\0';
    size_t variant = 1 + strtoull(digest.hex, NULL, 16) % (choices_variant_count(&e->choices) - 1);
    sha256 code = sha256_of_strings(
        (const char *[]){"code", holder->key, choices_describe(p, &e->choices, variant), NULL});
    return (wish){variant, {holder->name, pool_format(p, "%.*s", CODE_DIGITS, code.hex)}};
}

/* Copies @p from to @p to, whose exercises go to @p slots. */
static void move_lesson(const lesson *from, lesson *to, exercise *slots)
{
    *to = *from;
    to->exercises = memcpy(slots, from->exercises, from->exercise_count * sizeof *slots);
    for (size_t i = 0; i < to->exercise_count; i++)
        slots[i].parent = to;
}

static const char *give_lesson(pool *p, const setup *s, lesson *l, const variant_holder *holder)
{
    if (l->published)
        move_lesson(l->published, l, l->exercises);
    if (!holder)
        return NULL;
    lesson *kept = pool_zeroed(p, 1, sizeof *kept), made = {0};
    move_lesson(l, kept, pool_zeroed(p, l->exercise_count, sizeof(exercise)));
    wish *wishes = pool_zeroed(p, l->exercise_count, sizeof *wishes);
    for (size_t i = 0; i < l->exercise_count; i++)
        if (l->exercises[i].choices.count)
            wishes[i] = wish_for(p, &l->exercises[i], holder);
    const char *trouble = make(p, s, kept, wishes, &made);
    if (!trouble && made.exercises)
        move_lesson(&made, l, l->exercises);
    return trouble;
}

const char *variants_give(pool *p, const setup *s, course *c, const exercise_list *wanted,
                          const variant_holder *holder)
{
    const char *trouble = NULL;
    for (lesson *l = c->lessons; l < c->lessons + c->lesson_count && !trouble; l++) {
        bool is_wanted = false, varies = false;
        for (size_t i = 0; i < wanted->count; i++)
            is_wanted |= wanted->items[i]->parent == l;
        for (size_t i = 0; i < l->exercise_count; i++)
            varies |= l->exercises[i].choices.count > 0;
        trouble = is_wanted && varies ? give_lesson(p, s, l, holder) : NULL;
    }
    return trouble;
}

const setup *variant_site(pool *p, const setup *s, const lesson *l)
{
    if (!l->published)
        return s;
    setup *moved = pool_zeroed(p, 1, sizeof *moved);
    *moved = *s;
    moved->root = path_folder(p, path_folder(p, l->folder));
    return moved;
}

const char *variant_nearest_copy(pool *p, const setup *s, const lesson *l, const char *relative)
{
    const setup *moved = variant_site(p, s, l);
    // A clone's own copy is the public one.
    return s->assignment_file ? setup_nearest_copy(p, moved, relative)
                              : pool_format(p, "%s/%s", moved->root, relative);
}

const char *variant_page(pool *p, const setup *s, const exercise *e)
{
    return variant_nearest_copy(p, s, e->parent, pool_format(p, "lessons/%s.md", e->id));
}

const lesson *variant_headers(const lesson *l)
{
    for (const char **path = l->rewritten.items; path && *path; path++)
        if (!text_ends_with(*path, ".md") && !text_ends_with(*path, ".ini") &&
            !text_ends_with(*path, ".c") && !text_ends_with(*path, ".cu"))
            return l;
    return published(l);
}

variant_label variant_label_of(pool *p, const char *path)
{
    const char *contents = file_read(p, path, FILE_LIMIT_BYTES, NULL);
    const char *at = contents ? strstr(contents, LABEL_START) : NULL;
    char code[CODE_DIGITS + 1], name[256];
    // A formatter may have wrapped the line, but only after the name.
    if (!at || sscanf(at + strlen(LABEL_START), "%6[0-9a-f] for %255[^. \r\n]", code, name) != 2)
        return (variant_label){0};
    return (variant_label){student_name_plain(p, name), pool_format(p, "%s", code)};
}

const char *variant_mismatch(pool *p, const exercise *e, const char *path)
{
    variant_label label = e->choices.count ? variant_label_of(p, path) : (variant_label){0};
    if (!label.name || (e->holder && strcmp(label.code, e->variant_code) == 0))
        return NULL;
    const char *start =
        pool_format(p, "%s was begun for the variant of '%s', and is judged", e->file, label.name);
    if (!e->holder)
        return pool_format(p, "%s by the public one, since variants are not turned on.", start);
    if (student_name_equals(p, label.name, e->holder))
        return pool_format(p, "%s by another: the variant-secret or the lesson is not the same.",
                           start);
    return pool_format(p, "%s by that of '%s'.", start, e->holder);
}

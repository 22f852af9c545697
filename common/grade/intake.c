/* Takes the answers, and nothing else, out of what a student handed in. */
#include "grade/grading.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/spelling.h"
#include "course/port.h"
#include "grade/intake/project.h"

enum { NAMES_SHOWN = 8 };

/* A handed-in file, and what its name says. */
typedef struct {
    handed_file file;
    const char *own_name;   // Without its folders, and without what a platform put before it.
    const exercise *meant;  // NULL if it is named for none. Other lessons' may share its name.
    name_likeness likeness; // To that.
    bool is_accounted_for;  // It was graded, or is a rival to one that was.
} candidate;

typedef struct {
    pool *memory;
    const grading *grading;
    string_list course_files; // The names in the lessons' folders.
    candidate *files;
    size_t file_count, answer_count;
    string_list lacking; // The exercises' files that are missing, or not worked on.
    text note, review;
} submission;

/* Returns NULL if the file cannot be read. */
static const char *bare_text(pool *p, const char *path)
{
    size_t size_bytes = 0, length = 0;
    char *bytes = file_read(p, path, ANSWER_LIMIT_BYTES, &size_bytes);
    if (!bytes)
        return NULL;
    for (size_t i = strncmp(bytes, "\xef\xbb\xbf", 3) ? 0 : 3; i < size_bytes; i++)
        if (bytes[i] && !isspace((unsigned char)bytes[i]))
            bytes[length++] = bytes[i];
    bytes[length] = '\0';
    return bytes;
}

/* White space and a byte-order mark do not count. NULL is an empty file. */
static bool is_same_text(const char *path, const char *other_path)
{
    pool scratch = {0};
    const char *words = bare_text(&scratch, path);
    const char *other = other_path ? bare_text(&scratch, other_path) : "";
    bool is_same = words && other && strcmp(words, other) == 0;
    pool_free(&scratch);
    return is_same;
}

static bool is_edited(const submission *s, const candidate *c, const exercise *x)
{
    const char *starter = answer_path(s->memory, &s->grading->site, FROM_STARTERS, x);
    return !is_same_text(c->file.path, NULL) && !is_same_text(c->file.path, starter);
}

static bool may_answer(const submission *s, const candidate *c, const exercise *x)
{
    if (!c->meant || c->file.is_aside || strcmp(c->meant->file, x->file) != 0)
        return false;
    const char *folder = path_name(path_folder(s->memory, c->file.name));
    return strcmp(folder, x->parent->name) == 0 ||
           !file_exists(
               pool_format(s->memory, "%s/lessons/%s/%s", s->grading->site.root, folder, x->file));
}

/* Under strverscmp(), hw.zip then comes before hw (1).zip, hw_v2.zip and hw-final.zip. */
static const char *sort_key(pool *p, const char *name)
{
    char *key = pool_format(p, "%s", name);
    for (char *c = key; *c; c++)
        *c = (char)(strchr("./", *c) ? 1 : strchr(" _", *c) ? '-' : tolower((unsigned char)*c));
    return pool_replace(p, key, "final", "~");
}

/* The innermost archive or upload that holds the file, or "". Canvas numbers uploads in order. */
static const char *upload_of(pool *p, const char *name)
{
    for (; strcmp(name, ".") != 0; name = path_folder(p, name))
        if (name_search(name, ARCHIVE_NAMES) || name_in_download(p, path_name(name)).kind)
            return sort_key(p, pool_format(p, "%s/", name));
    return "";
}

/* The folders that both files lie in tell nothing, even if the student's name is Old. */
static int standing(const submission *s, const exercise *x, const candidate *c,
                    const candidate *rival)
{
    const char *own = c->file.name;
    for (size_t i = 0; c->file.name[i] && c->file.name[i] == rival->file.name[i]; i++)
        own = c->file.name[i] == '/' ? c->file.name + i : own;
    bool is_old = name_search(own, "(^|[^a-z])(old|backups?|bak|orig)([^a-z]|$)");
    return 4 * is_edited(s, c, x) + 2 * !is_old + (c->likeness == NAME_VARIANT);
}

/* The file that `warpup check` would have tried comes first, and then the one nearest the top. */
static int placing(pool *p, const exercise *x, const candidate *c)
{
    const char *path = pool_format(p, "/%s", c->file.name);
    const char *home = pool_format(p, "/%s/%s", x->parent->name, x->file);
    return 200 * text_ends_with(path, pool_format(p, "/lessons%s", home)) +
           100 * text_ends_with(path, home) - (int)pool_split(p, path, "/").count;
}

/* docs/grading.md has the order. */
static bool prefers(const submission *s, const exercise *x, const candidate *a, const candidate *b)
{
    pool *p = s->memory;
    int lead = standing(s, x, a, b) - standing(s, x, b, a);
    const char *upload = upload_of(p, a->file.name), *other = upload_of(p, b->file.name);
    if (!lead) // What lies beside an archive was likely taken out of it, and worked on.
        lead = text_starts_with(other, upload) - text_starts_with(upload, other);
    lead = lead ? lead : strverscmp(upload, other);
    lead = lead ? lead : placing(p, x, a) - placing(p, x, b);
    lead = lead ? lead : strverscmp(sort_key(p, a->file.name), sort_key(p, b->file.name));
    return lead ? lead > 0 : strcmp(a->own_name, x->file) == 0;
}

static void remark(submission *s, bool is_for_teacher, const char *words)
{
    words = pool_replace(s->memory, words, "\n", " ");
    text_printf(&s->note, "%s%s", s->note.length ? "\n" : "", words);
    if (is_for_teacher)
        text_printf(&s->review, "%s\n", words);
}

static const char *some_of(pool *p, const string_list *names, const char *separator)
{
    const char *all = "";
    for (size_t i = 0; i < names->count && i < NAMES_SHOWN; i++)
        all = pool_format(p, "%s%s%s", all, i ? separator : "", names->items[i]);
    return names->count > NAMES_SHOWN
               ? pool_format(p, "%s and %zu more", all, names->count - NAMES_SHOWN)
               : all;
}

static void read_names(submission *s, const handed_files *files)
{
    pool *p = s->memory;
    const course *lessons = s->grading->lessons;
    for (size_t i = 0; i < lessons->lesson_count; i++)
        list_add_all(p, &s->course_files, folder_list(p, lessons->lessons[i].folder).items);
    for (size_t i = 0; i < lessons->exercises.count; i++) {
        const exercise *x = lessons->exercises.items[i];
        if (x->program)
            list_add_all(
                p, &s->course_files,
                project_names(p, pool_format(p, "%s/%s", x->parent->folder, x->program)).items);
    }
    for (size_t i = 0; i < files->count; i++) {
        candidate c = {files->items[i],
                       .own_name = name_in_download(p, path_name(files->items[i].name)).file};
        pool scratch = {0};
        c.meant = name_exercise(&scratch, lessons, c.own_name, &c.likeness);
        pool_free(&scratch);
        if (c.meant && strcmp(c.meant->file, c.own_name) != 0 &&
            list_find(&s->course_files, c.own_name) >= 0)
            c.meant = NULL;
        *POOL_PUSH(p, s->files, s->file_count) = c;
    }
}

static const candidate *choose(submission *s, const exercise *x)
{
    pool *p = s->memory;
    const candidate *best = NULL;
    for (const candidate *c = s->files; c < s->files + s->file_count; c++)
        if (may_answer(s, c, x) && (!best || prefers(s, x, c, best)))
            best = c;
    if (!best || !is_edited(s, best, x))
        LIST_ADD(p, &s->lacking, x->file);
    if (!best)
        return NULL;
    s->answer_count++;
    string_list rivals = {0};
    for (candidate *c = s->files; c < s->files + s->file_count; c++) {
        if (!may_answer(s, c, x))
            continue;
        c->is_accounted_for = true;
        if (c != best && !is_same_text(c->file.path, best->file.path))
            LIST_ADD(
                p, &rivals,
                pool_format(p, "%s%s", c->file.name, is_edited(s, c, x) ? "" : " (not worked on)"));
    }
    if (rivals.count)
        remark(s, true,
               pool_format(p, "%s: %s was graded, and not %s.", x->id, best->file.name,
                           some_of(p, &rivals, ", ")));
    else if (strcmp(best->own_name, x->file) != 0)
        remark(s, best->likeness != NAME_VARIANT,
               pool_format(p, "%s: %s was taken for %s.", x->id, best->file.name, x->file));
    return best;
}

static bool copy_file(pool *p, const char *from, const char *to)
{
    size_t size_bytes = 0;
    const char *bytes = file_read(p, from, ANSWER_LIMIT_BYTES, &size_bytes);
    if (!bytes && errno == EFBIG) // The check refuses it by its size alone.
        return file_replace(to, "", 0) && truncate(to, ANSWER_LIMIT_BYTES + 1) == 0;
    return bytes && (strcmp(answer_hash(p, from), answer_hash(p, to)) == 0 ||
                     file_replace(to, bytes, size_bytes));
}

static const char *take_project(submission *s, const exercise *x, const char *to)
{
    pool *p = s->memory;
    const grading *g = s->grading;
    handed_files all = {0};
    for (const candidate *c = s->files; c < s->files + s->file_count; c++)
        *POOL_PUSH(p, all.items, all.count) = c->file;
    handed_files chosen = project_choose(p, g->lessons, &all, x);
    folder_remove(path_folder(p, to));
    for (const handed_file *f = chosen.items; f != chosen.items + chosen.count; f++) {
        const char *copy = project_path(p, to, project_own_name(p, f));
        if (!copy_file(p, f->path, copy))
            return pool_format(p, "cannot copy %s to %s: %s", f->path, copy, strerror(errno));
        for (candidate *c = s->files; c < s->files + s->file_count; c++)
            c->is_accounted_for |= c->file.path == f->path;
    }
    s->answer_count += chosen.count > 0;
    if (!chosen.count ||
        strcmp(answer_hash(p, to), answer_hash(p, answer_path(p, &g->site, FROM_STARTERS, x))) == 0)
        LIST_ADD(p, &s->lacking, x->file);
    return NULL;
}

static const char *take_answers(submission *s, const char *destination)
{
    pool *p = s->memory;
    const grading *g = s->grading;
    for (size_t i = 0; i < g->rules.exercises.count; i++) {
        const exercise *x = g->rules.exercises.items[i];
        const char *to = answer_path(p, &g->site, &(origin){ORIGIN_FOLDER, destination}, x);
        if (project_is_makefile(x->file)) {
            const char *trouble = take_project(s, x, to);
            if (trouble)
                return trouble;
            continue;
        }
        const candidate *chosen = choose(s, x);
        if (chosen ? !copy_file(p, chosen->file.path, to) : unlink(to) != 0 && errno != ENOENT)
            return pool_format(p, "cannot copy %s to %s: %s", chosen ? chosen->file.path : x->file,
                               to, strerror(errno));
    }
    return NULL;
}

/* The course's own files come with every workspace. They matter only if the work may be in them. */
static bool is_worth_naming(const submission *s, const candidate *c)
{
    bool may_be_work = c->meant && s->lacking.count && is_edited(s, c, c->meant);
    if (c->file.is_aside)
        return may_be_work && !is_same_text(c->file.path, answer_path(s->memory, &s->grading->site,
                                                                      FROM_SOLUTIONS, c->meant));
    return may_be_work || !s->answer_count || list_find(&s->course_files, c->own_name) < 0;
}

static void remark_on_the_rest(submission *s)
{
    pool *p = s->memory;
    string_list rest = {0};
    for (const candidate *c = s->files; c < s->files + s->file_count; c++) {
        if (c->is_accounted_for || !is_worth_naming(s, c))
            continue;
        const char *near = s->lacking.count ? spelling_nearest(c->own_name, &s->lacking) : "";
        bool is_near = *near && !c->meant && !text_ends_with(c->own_name, ".md") &&
                       spelling_distance(c->own_name, near) * 4 <= strlen(near);
        LIST_ADD(p, &rest,
                 is_near ? pool_format(p, "%s (should it be %s?)", c->file.name, near)
                         : c->file.name);
    }
    if (rest.count && s->lacking.count)
        remark(s, true,
               pool_format(p, "No work was found for %s. Not graded: %s.",
                           some_of(p, &s->lacking, ", "), some_of(p, &rest, ", ")));
    else if (rest.count)
        remark(s, true, pool_format(p, "Not graded: %s.", some_of(p, &rest, ", ")));
    else if (!s->answer_count && !s->review.length)
        remark(s, true, "The submission holds no answer.");
}

intake intake_take(const grading *g, const handed_files *parts, const char *destination)
{
    pool *p = g->memory;
    listing l = listing_of(p, &g->site, parts);
    submission s = {p, .grading = g};
    if (!l.trouble) {
        if (l.remarks.count)
            remark(&s, true, some_of(p, &l.remarks, " "));
        read_names(&s, &l.files);
        l.trouble = take_answers(&s, destination);
        remark_on_the_rest(&s);
    }
    if (l.scratch)
        folder_remove(l.scratch);
    if (!l.trouble && s.lacking.count) // The answer may be in what was not opened.
        l.trouble = l.unopened;
    return (intake){pool_keep(p, s.note.bytes), pool_keep(p, s.review.bytes), .trouble = l.trouble};
}

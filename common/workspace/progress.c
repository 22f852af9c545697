/* The first line of `.warpup/NAME` is `warpup-NAME 1`. Each other line is an exercise's ID, a space
 * and a note. A file with another first line is neither read nor changed. */
#include "workspace/progress.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"

enum { FILE_LIMIT_BYTES = 1 << 20 };

/* Returns false if there is a file, and it is not in our format. */
static bool read_lines(pool *p, const char *path, string_list *lines)
{
    const char *first_line = pool_format(p, "warpup-%s 1", path_name(path));
    const char *contents = file_read(p, path, FILE_LIMIT_BYTES, NULL);
    bool absent = contents ? !*contents : errno == ENOENT;
    *lines = pool_split(p, contents && *contents ? contents : first_line, "\r\n");
    return absent || (contents && list_find(lines, first_line) == 0);
}

static const char *read_note(pool *p, const setup *s, const char *name, const char *id)
{
    const char *prefix = pool_format(p, "%s ", id);
    string_list lines;
    if (read_lines(p, pool_format(p, "%s/.warpup/%s", s->workspace, name), &lines))
        for (size_t i = 0; i < lines.count; i++)
            if (text_starts_with(lines.items[i], prefix))
                return lines.items[i] + strlen(prefix);
    return "";
}

/* Lines of other exercises stay, also of those that this course no longer has. */
static const char *rewrite(pool *p, const char *path, const char *id, const char *note)
{
    const char *prefix = pool_format(p, "%s ", id), *line = pool_format(p, "%s%s", prefix, note);
    string_list lines;
    if (!read_lines(p, path, &lines))
        return pool_format(p, "%s is unreadable or from a newer Warpup, and was left alone", path);
    if (list_find(&lines, line) >= 0)
        return NULL;

    const char *kept = "";
    for (size_t i = 0; i < lines.count; i++)
        if (!text_starts_with(lines.items[i], prefix))
            kept = pool_format(p, "%s%s\n", kept, lines.items[i]);
    return file_write(p, path, pool_format(p, "%s%s\n", kept, line));
}

static const char *write_note(pool *p, const setup *s, const char *name, const char *id,
                              const char *note)
{
    // Two checks may end at once. The file is replaced, so the lock is on its folder.
    const char *path = pool_format(p, "%s/.warpup/%s", s->workspace, name),
               *folder = path_folder(p, path);
    int lock = folder_lock(folder);
    if (lock < 0)
        return pool_format(p, "cannot make %s: %s", folder, strerror(errno));
    const char *trouble = rewrite(p, path, id, note);
    close(lock);
    return trouble;
}

progress_state progress_of(pool *p, const setup *s, const exercise *e)
{
    const char *hash = answer_hash(p, answer_path(p, s, FROM_STUDENT, e));
    if ((!*hash && e->kind == EXERCISE_PORT) ||
        strcmp(hash, answer_hash(p, answer_path(p, s, FROM_STARTERS, e))) == 0)
        return PROGRESS_TODO;
    const char *note = read_note(p, s, "progress", e->id);
    if (!text_starts_with(note, "passed "))
        return PROGRESS_STARTED;
    return strcmp(note + strlen("passed "), hash) == 0 ? PROGRESS_PASSED : PROGRESS_CHANGED;
}

exercise_list progress_order(pool *p, const exercise_list *among)
{
    exercise_list ordered = {0};
    for (int optional = 0; optional <= 1; optional++)
        for (size_t i = 0; i < among->count; i++)
            if (among->items[i]->is_optional == optional)
                *POOL_PUSH(p, ordered.items, ordered.count) = among->items[i];
    return ordered;
}

const exercise *progress_first_unfinished(pool *p, const setup *s, const exercise_list *among)
{
    exercise_list ordered = progress_order(p, among);
    for (size_t i = 0; i < ordered.count; i++)
        if (progress_of(p, s, ordered.items[i]) != PROGRESS_PASSED)
            return ordered.items[i];
    return NULL;
}

const char *progress_name(progress_state state)
{
    static const char *const names[] = {"todo", "started", "changed", "passed"};
    return names[state];
}

const char *progress_record(pool *p, const setup *s, const verdict *v)
{
    if (v->status == VERDICT_ERROR)
        return NULL;
    return write_note(p, s, "progress", v->subject->id,
                      pool_format(p, "%s %s", verdict_name(v->status), v->file.hash));
}

size_t progress_hint_step(pool *p, const setup *s, const exercise *x)
{
    size_t step = strtoul(read_note(p, s, "hints", x->id), NULL, 10);
    return step < x->hints.count ? step : x->hints.count;
}

const char *progress_record_hint_step(pool *p, const setup *s, const exercise *x, size_t step)
{
    if (step == progress_hint_step(p, s, x))
        return NULL;
    return write_note(p, s, "hints", x->id, pool_format(p, "%zu", step));
}

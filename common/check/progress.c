#include "check/progress.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

#define FIRST_LINE "warpup-progress 1"

enum { FILE_LIMIT_BYTES = 1 << 20 };

static const char *progress_path(pool *p, const setup *s)
{
    return pool_format(p, "%s/.warpup/progress", s->root);
}

/* Returns false if there is a file, and it is not in our format. */
static bool read_lines(pool *p, const setup *s, string_list *lines)
{
    const char *contents = file_read(p, progress_path(p, s), FILE_LIMIT_BYTES, NULL);
    bool absent = contents ? !*contents : errno == ENOENT;
    *lines = pool_split(p, contents && *contents ? contents : FIRST_LINE, "\r\n");
    return absent || (contents && list_find(lines, FIRST_LINE) == 0);
}

progress_state progress_of(pool *p, const setup *s, const exercise *e)
{
    const char *hash = answer_hash(p, answer_path(p, s, &(origin){.kind = ORIGIN_STUDENT}, e));
    const char *starter = answer_path(p, s, &(origin){.kind = ORIGIN_STARTERS}, e);
    const char *passed = pool_format(p, "%s passed ", e->id);
    if (strcmp(hash, answer_hash(p, starter)) == 0)
        return PROGRESS_TODO;
    string_list lines;
    if (read_lines(p, s, &lines))
        for (size_t i = 0; i < lines.count; i++)
            if (text_starts_with(lines.items[i], passed))
                return strcmp(lines.items[i] + strlen(passed), hash) == 0 ? PROGRESS_PASSED
                                                                          : PROGRESS_CHANGED;
    return PROGRESS_STARTED;
}

const char *progress_name(progress_state state)
{
    static const char *const names[] = {"todo", "started", "changed", "passed"};
    return names[state];
}

/* Lines of other exercises stay, also of those that this course no longer has. */
static const char *rewrite(pool *p, const setup *s, const verdict *v)
{
    const char *path = progress_path(p, s), *prefix = pool_format(p, "%s ", v->subject->id);
    const char *line = pool_format(p, "%s%s %s", prefix, verdict_name(v->status), v->file.hash);
    string_list lines;
    if (!read_lines(p, s, &lines))
        return pool_format(p, "%s is unreadable or from a newer Warpup, and was left alone", path);
    if (list_find(&lines, line) >= 0)
        return NULL;

    text contents = {0};
    for (size_t i = 0; i < lines.count; i++)
        if (!text_starts_with(lines.items[i], prefix))
            text_printf(&contents, "%s\n", lines.items[i]);
    text_printf(&contents, "%s\n", line);
    const char *trouble = file_replace(path, contents.bytes, contents.length)
                              ? NULL
                              : pool_format(p, "cannot write %s: %s", path, strerror(errno));
    text_free(&contents);
    return trouble;
}

const char *progress_record(pool *p, const setup *s, const verdict *v)
{
    if (v->status == VERDICT_ERROR)
        return NULL;
    // Two checks may end at once. The file is replaced, so the lock is on its folder.
    const char *folder = path_folder(p, progress_path(p, s));
    int lock = folder_make(folder) ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return pool_format(p, "cannot make %s: %s", folder, strerror(errno));
    flock(lock, LOCK_EX);
    const char *trouble = rewrite(p, s, v);
    close(lock);
    return trouble;
}

#include "cli/filler.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/files.h"
#include "check/terminal.h"
#include "cli/workspace.h"

enum { FILE_LIMIT_BYTES = 1 << 28 };

static const char *full_path(const filler *f, const char *path)
{
    return pool_format(&f->owner->memory, "%s/%s", f->folder, path);
}

const char *filler_read(const filler *f, const char *path, size_t *size_bytes)
{
    return file_read(&f->owner->memory, full_path(f, path), FILE_LIMIT_BYTES, size_bytes);
}

const char *filler_read_source(const filler *f, const char *source, size_t *size_bytes)
{
    const char *bytes = file_read(&f->owner->memory, source, FILE_LIMIT_BYTES, size_bytes);
    if (!bytes)
        cli_exit(STATUS_BROKEN, "cannot read %s: %s", source, strerror(errno));
    return bytes;
}

static void write_file(const filler *f, const char *path, const char *bytes, size_t size_bytes)
{
    const char *file = full_path(f, path);
    if (!file_replace(file, bytes, size_bytes))
        cli_exit(errno == ENOSPC || errno == EDQUOT ? STATUS_BROKEN : STATUS_USAGE,
                 "cannot write %s: %s", file, strerror(errno));
}

static bool holds(const filler *f, const char *path, const char *bytes, size_t size_bytes)
{
    size_t own_bytes = 0;
    const char *own = filler_read(f, path, &own_bytes);
    return own && own_bytes == size_bytes && memcmp(own, bytes, size_bytes) == 0;
}

void filler_add(filler *f, const char *path, const char *bytes, size_t size_bytes)
{
    struct stat status; // Of the name itself: a link that leads nowhere is the user's too.
    if (lstat(full_path(f, path), &status) != 0) {
        write_file(f, path, bytes, size_bytes);
        f->added_count++;
    } else if (!holds(f, path, bytes, size_bytes) && list_find(&f->kept, path) < 0) {
        LIST_ADD(&f->owner->memory, &f->kept, path);
    }
}

void filler_copy(filler *f, const char *path, const char *source)
{
    size_t size_bytes = 0;
    const char *bytes = filler_read_source(f, source, &size_bytes);
    filler_add(f, path, bytes, size_bytes);
}

void filler_update(filler *f, const char *path, const char *bytes, size_t size_bytes)
{
    size_t own_bytes = 0;
    const char *own = filler_read(f, path, &own_bytes);
    if (!own || holds(f, path, bytes, size_bytes)) {
        filler_add(f, path, bytes, size_bytes);
        return;
    }
    const char *copy = workspace_keep_copy(f->owner, f->folder, path, own, own_bytes);
    write_file(f, path, bytes, size_bytes);
    LIST_ADD(&f->owner->memory, &f->updated, path, path_from(copy, f->folder));
}

void filler_print_notes(const filler *f)
{
    for (size_t i = 0; i + 1 < f->updated.count; i += 2)
        terminal_print(stdout, STYLE_PLAIN, "Updated %s. The old one is kept in %s.\n",
                       f->updated.items[i], f->updated.items[i + 1]);
    if (f->kept.count)
        printf("Kept as you have them, though they differ from the course's:\n");
    for (size_t i = 0; i < f->kept.count; i++)
        terminal_print(stdout, STYLE_PLAIN, "  %s\n", f->kept.items[i]);
}

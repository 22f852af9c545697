/* Keeps the cache from growing for ever. */
#include "compile/cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>

#include "base/files.h"

enum {
    HOUR_SECONDS = 3600,
    AGE_LIMIT_SECONDS = 30 * 24 * HOUR_SECONDS,
    SIZE_LIMIT_BYTES = 1 << 30
};

typedef struct {
    const char *path;
    time_t used_at;
    off_t size_bytes;
} entry;

/* Reading a folder's list, as this does, must not count as a use. */
static void measure(pool *p, const char *path, entry *e)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    bool was_read = S_ISREG(status.st_mode) && status.st_atime > status.st_mtime;
    time_t used_at = was_read ? status.st_atime : status.st_mtime;
    e->used_at = used_at > e->used_at ? used_at : e->used_at;
    e->size_bytes += status.st_size;
    string_list names = S_ISDIR(status.st_mode) ? folder_list(p, path) : (string_list){0};
    for (size_t i = 0; i < names.count; i++)
        measure(p, pool_format(p, "%s/%s", path, names.items[i]), e);
}

/* WARPUP_CACHE may name a folder that holds other things too. */
static bool is_ours(const char *name)
{
    return strspn(name, "0123456789abcdef") == 64 || text_starts_with(name, UNIQUE_FOLDER_PREFIX);
}

static int newest_first(const void *a, const void *b)
{
    time_t first = ((const entry *)a)->used_at, second = ((const entry *)b)->used_at;
    return (first < second) - (first > second);
}

/* The file is the lock, and its date is that of the last eviction. */
int eviction_hold_off(pool *p, const setup *s)
{
    int hold = open(pool_format(p, "%s/evicted", s->cache), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    flock(hold, LOCK_SH);
    return hold;
}

void eviction_run(pool *p, const setup *s, int hold)
{
    time_t now = time(NULL);
    struct stat last;
    if (fstat(hold, &last) != 0 || labs(now - last.st_mtime) < HOUR_SECONDS ||
        flock(hold, LOCK_EX | LOCK_NB) != 0 || futimens(hold, NULL) != 0)
        return;
    entry *entries = NULL;
    size_t count = 0;
    string_list parts = pool_split(
        p, "answers compiles objects precompiled programs scratch variants verdicts", " ");
    for (size_t i = 0; i < parts.count; i++) {
        const char *folder = pool_format(p, "%s/%s", s->cache, parts.items[i]);
        string_list names = folder_list(p, folder);
        for (size_t k = 0; k < names.count; k++) {
            if (!is_ours(names.items[k]))
                continue;
            entry *e = POOL_PUSH(p, entries, count);
            e->path = pool_format(p, "%s/%s", folder, names.items[k]);
            measure(p, e->path, e);
        }
    }
    if (count)
        qsort(entries, count, sizeof *entries, newest_first);
    off_t total_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        time_t age = now - entries[i].used_at;
        total_bytes += entries[i].size_bytes;
        // The last hour's files stay: on some network disks, another machine's lock is not seen.
        if (age > (total_bytes > SIZE_LIMIT_BYTES ? HOUR_SECONDS : AGE_LIMIT_SECONDS))
            folder_remove(entries[i].path);
    }
}

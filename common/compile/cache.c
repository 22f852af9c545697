/* The cache holds
 *
 *     objects/HASH.o     named by its contents
 *     compiles/KEY       the object's name ("-" if rejected), then "STAMP HASH PATH" for each input
 *     compiles/KEY.log   what the compiler printed
 *     programs/KEY
 *
 * LAYOUT_VERSION is part of every key, so another layout never reads these files. */
#include "compile/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "base/terminal.h"
#include "compile/probes.h"
#include "compile/sides.h"

#define LAYOUT_VERSION "1"

enum { FILE_LIMIT_BYTES = 1 << 29 };

static const char *entry_path(pool *p, const setup *s, const string_list *command,
                              const char *source)
{
    string_list key = {0};
    sha256 contents = sha256_of_file(source);
    LIST_ADD(p, &key, LAYOUT_VERSION, s->toolkit_id, source, contents.hex);
    list_add_all(p, &key, command->items);
    if (list_find(command, probes_option(p, s)) >= 0)
        LIST_ADD(p, &key, pool_format(p, "%s", sha256_of_file(s->prober).hex));
    if (s->confined) // A compiler that saw every file may have taken in a solution.
        LIST_ADD(p, &key, "confined");
    return pool_format(p, "%s/compiles/%s", s->cache, sha256_of_strings(key.items).hex);
}

/* An unchanged stamp saves reading the file: Thrust brings in a thousand headers. */
static const char *unchanged_input(pool *p, char *line)
{
    const char *stamp = strsep(&line, " "), *hash = strsep(&line, " "), *path = line;
    if (!path)
        return NULL;
    bool same =
        strcmp(stamp, file_stamp(p, path)) == 0 || strcmp(hash, sha256_of_file(path).hex) == 0;
    return same ? path : NULL;
}

/* A disk need not record reads, and eviction goes by the dates. */
static bool use_product(const char *path)
{
    return utimensat(AT_FDCWD, path, NULL, 0) == 0 || file_exists(path);
}

static bool recall(pool *p, const setup *s, const char *entry, step *found)
{
    char *rest = file_read(p, entry, FILE_LIMIT_BYTES, NULL);
    const char *log = file_read(p, pool_format(p, "%s.log", entry), FILE_LIMIT_BYTES, NULL);
    if (!rest || !log)
        return false;
    const char *object = strsep(&rest, "\n");
    *found = (step){.status = strcmp(object, "-") == 0 ? STEP_REJECTED : STEP_DONE,
                    .product = pool_format(p, "%s/objects/%s", s->cache, object),
                    .log = log};
    while (rest && *rest) {
        const char *input = unchanged_input(p, strsep(&rest, "\n"));
        if (!input)
            return false;
        LIST_ADD(p, &found->inputs, input);
    }
    return found->inputs.count && (found->status == STEP_REJECTED || use_product(found->product));
}

static double changed_at(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return -1;
    return (double)status.st_ctim.tv_sec + (double)status.st_ctim.tv_nsec * 1e-9;
}

static void remember(pool *p, const setup *s, const char *entry, const step *made,
                     double started_at)
{
    text lines = {0};
    text_printf(&lines, "%s\n", made->status == STEP_DONE ? path_name(made->product) : "-");
    bool trusted = made->inputs.count > 0;
    for (size_t i = 0; trusted && i < made->inputs.count; i++) {
        const char *path = made->inputs.items[i], *stamp = file_stamp(p, path);
        // The hash only saves a compile after a stamp has changed, and somebody is waiting now.
        bool is_settled = changed_at(path) < started_at - 2;
        sha256 contents = is_settled && s->expects_edits ? (sha256){"-"} : sha256_of_file(path);
        // Of a file saved during the compile, nobody knows which version was read. And a file
        // saved just before it could be saved again within one tick of the file system's clock.
        double changed = changed_at(path);
        trusted = changed >= 0 && changed <= started_at;
        text_printf(&lines, "%s %s %s\n", is_settled ? stamp : "young", contents.hex, path);
    }
    if (trusted && file_replace(pool_format(p, "%s.log", entry), made->log, strlen(made->log)))
        file_replace(entry, text_string(&lines), lines.length);
    text_free(&lines);
}

/* Reads the prerequisites of the Make rules that compilers write for -MD, each once. */
static string_list read_inputs(pool *p, const char *rule_path)
{
    const char *rule = file_read(p, rule_path, FILE_LIMIT_BYTES, NULL);
    text paths = {0}; // One to a line.
    for (const char *c = rule ? rule : ""; *c; c++) {
        bool escaped =
            (c[0] == '\\' && (c[1] == ' ' || c[1] == '#')) || (c[0] == '$' && c[1] == '$');
        text_append(&paths, escaped ? ++c : strchr(" \t\\", *c) ? "\n" : c, 1);
    }
    string_list words = pool_split(p, pool_keep(p, text_take(&paths)), "\n"), inputs = {0};
    string_list target = pool_split(p, RULE_TARGET " : " RULE_TARGET ":", " ");
    for (size_t i = 0; i < words.count; i++)
        if (list_find(&target, words.items[i]) < 0)
            list_add_once(p, &inputs, words.items[i]);
    return inputs;
}

static step move_in(pool *p, const setup *s, step made, const char *draft, const char *product)
{
    if (!folder_make(path_folder(p, product)) || rename(draft, product) != 0)
        return (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
    made.product = product;
    return made;
}

static step compile(pool *p, const setup *s, const string_list *command, const char *source,
                    const char *entry)
{
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch)
        return (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
    const char *draft = pool_format(p, "%s/draft.o", scratch);
    const char *rule = pool_format(p, "%s/draft.d", scratch);
    double started_at = changed_at(scratch); // By the same clock as the files that it is held to.

    step made = tool_compile(p, s, scratch, command, source, draft, rule);
    if (made.status == STEP_DONE)
        made = move_in(p, s, made, draft,
                       pool_format(p, "%s/objects/%s.o", s->cache, sha256_of_file(draft).hex));
    made.inputs = read_inputs(p, rule);
    if (s->confined && made.status == STEP_REJECTED && !made.inputs.count)
        LIST_ADD(p, &made.inputs, source); // It may have taken minutes to reach a limit.
    // A missing header is in no list of inputs, so its arrival would go unnoticed.
    if (made.status != STEP_BROKEN && !strstr(made.log, "No such file"))
        remember(p, s, entry, &made, started_at);
    folder_remove(scratch);
    return made;
}

bool cache_has(pool *p, const setup *s, const string_list *command, const char *source)
{
    step found;
    return recall(p, s, entry_path(p, s, command, source), &found);
}

/* Waits for any other process that is compiling the same thing. Returns what to close, or -1. */
static int lock_entry(pool *p, const char *entry)
{
    folder_make(path_folder(p, entry));
    int lock = open(pool_format(p, "%s.lock", entry), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    for (int tenths = 0; lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
         tenths++) {
        terminal_tick(tenths * 0.1);
        usleep(100000);
    }
    return lock;
}

step cache_compile(pool *p, const setup *s, const string_list *command, const char *source)
{
    const char *entry = entry_path(p, s, command, source);
    step result;
    if (recall(p, s, entry, &result))
        return result;

    terminal_set_activity("Compiling", path_name(source));
    int lock = lock_entry(p, entry);
    if (!recall(p, s, entry, &result))
        result = compile(p, s, command, source, entry);
    if (lock >= 0)
        close(lock);
    terminal_clear_activity();
    return result;
}

step cache_link(pool *p, const setup *s, const string_list *command, bool may_recall)
{
    string_list key = {0};
    LIST_ADD(p, &key, LAYOUT_VERSION, s->toolkit_id);
    for (size_t i = 0; i < command->count; i++) {
        const char *word = command->items[i];
        LIST_ADD(p, &key, word, text_ends_with(word, ".a") ? file_stamp(p, word) : "");
    }
    const char *product =
        pool_format(p, "%s/programs/%s", s->cache, sha256_of_strings(key.items).hex);
    if (may_recall && use_product(product))
        return (step){STEP_DONE, product, .log = ""};

    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch)
        return (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
    const char *draft = pool_format(p, "%s/draft", scratch);
    step made = tool_run(p, s, scratch, command, (const char *[]){"-o", draft, NULL});
    if (made.status == STEP_DONE)
        made = move_in(p, s, made, draft, product);
    folder_remove(scratch);
    return made;
}

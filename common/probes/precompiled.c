/* The folder holds
 *
 *     KEY.seen   these headers have been compiled once, which may be the only time
 *     KEY.gch    they have been again; it is empty if they cannot be precompiled */
#include "probes/precompiled.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/sha256.h"
#include "compile/diagnostics.h"
#include "compile/probes.h"
#include "probes/tokens.h"

enum { WORTHWHILE_BYTES = 1 << 17 };
enum { FOLDER_LIMIT_BYTES = 512 << 20 }; // Thrust takes 160 MB, and CUDA's own headers 17.

typedef struct {
    const char *name; // Of the user's file, in quotes.
    const char *headers, *rest;
} parts;

/* Returns the last line before `at` that names a file. */
static const char *mark_before(const char *source, const char *at)
{
    while (at > source && (at = memrchr(source, '\n', (size_t)(at - source))))
        if (text_starts_with(at, "\n# ") && at[1 + strcspn(at + 1, "\"\n")] == '"')
            return at + 1;
    return source;
}

/* Appends `namespace a { namespace NAME { using namespace ::a::STEADY; } }` for the scope `::a::`.
 */
static void add_alias(pool *p, text *out, const char *scope, const char *name, const char *steady)
{
    string_list names = pool_split(p, scope, ":");
    LIST_ADD(p, &names, name);
    for (size_t i = 0; i < names.count; i++)
        text_printf(out, "namespace %s { ", names.items[i]);
    text_printf(out, "using namespace %s%s;", scope, steady);
    for (size_t i = 0; i < names.count; i++)
        text_printf(out, " }");
    text_printf(out, "\n");
}

/* cudafe++ names every unnamed namespace after the file's whole path, which for an exercise changes
 * with each edit, and Thrust has one. In the headers it gets a name that stays. */
static void steady_namespaces(pool *p, parts *file, token_list tokens, const char *end,
                              text *aliases)
{
    static const char definition[] = "\n#define _NV_ANON_NAMESPACE ";
    const char *name = strstr(end, definition), *base = path_name(file->name);
    if (!name)
        return;
    name += strlen(definition);
    name = pool_format(p, "%.*s", (int)strcspn(name, " \n"), name);
    for (const token *t = tokens.first; t < tokens.end && t->start < end; t++)
        if (token_is(t, name)) // What the user keeps in one must stay apart from another file's.
            return;
    const char *steady = pool_format(p, "_GLOBAL__N__%.16s", sha256_of(base, strlen(base)).hex);
    const char *directive_end = pool_format(p, "%s;", name);
    for (const char *at = file->headers; (at = strstr(at, directive_end)); at++) {
        const char *scope = (char *)memrchr(file->headers, ' ', (size_t)(at - file->headers)) + 1;
        add_alias(p, aliases, pool_format(p, "%.*s", (int)(at - scope), scope), name, steady);
    }
    file->headers = pool_replace(p, file->headers, name, steady);
}

/* The headers end with the last long stretch of other people's code before the user's file begins.
 * Short ones after it would only keep files from sharing them. */
static bool split(pool *p, const char *source, parts *found)
{
    const char *quote = strchr(source, '"'), *first_header = strstr(source, "/cuda_runtime.h\"");
    if (!quote || !first_header)
        return false;
    found->name = pool_format(p, "%.*s", (int)strcspn(quote, "\n"), quote);
    const char *own = strstr(first_header, found->name), *end = source;
    token_list tokens = tokens_read(p, source);
    const char *previous = source;
    for (const token *t = tokens.first; t < tokens.end && own && previous < own;
         previous = t++->start)
        if (t->start - previous > WORTHWHILE_BYTES)
            end = mark_before(source, t->start);
    if (end <= first_header)
        return false;

    // What cudafe++ adds before the first header bears the name of the user's file.
    const char *added = pool_format(p, "%.*s", (int)(first_header - source), source);
    found->headers = pool_format(p, "%s%.*s", pool_replace(p, added, found->name, "\"<built-in>\""),
                                 (int)(end - first_header), first_header);
    text rest = {0};
    steady_namespaces(p, found, tokens, end, &rest);
    // Before version 15, gcc forgets which warnings a precompiled header has turned off.
    for (const char *at = found->headers; (at = strstr(at, "\n#pragma GCC diagnostic ")); at++)
        text_append(&rest, at, 1 + strcspn(at + 1, "\n"));
    text_printf(&rest, "\n%s", end);
    found->rest = pool_keep(p, text_take(&rest));
    return true;
}

static string_list options_of(pool *p, const string_list *command, const char *path)
{
    string_list options = {0};
    LIST_ADD(p, &options, command->items[0]);
    for (const char **word = command->items + 1; *word; word++) {
        if ((strcmp(*word, "-o") == 0 || text_starts_with(*word, "-dump")) && word[1])
            word++;
        else if (strcmp(*word, path) != 0)
            LIST_ADD(p, &options, *word);
    }
    return options;
}

/* cudafe++ has the headers include one file, so only the folders that hold it make a difference. */
static sha256 key_of(pool *p, const string_list *options, const char *headers)
{
    string_list key = {0};
    LIST_ADD(p, &key, file_stamp(p, options->items[0]), headers);
    for (const char **word = options->items; *word; word++) {
        const char *included = strcmp(*word, "-I") == 0 && word[1]
                                   ? pool_format(p, "%s/crt/host_runtime.h", *++word)
                                   : NULL;
        if (!included || file_exists(included))
            LIST_ADD(p, &key, included ? file_stamp(p, included) : *word);
    }
    return sha256_of_strings(key.items);
}

/* Removes those that were used longest ago. */
static void make_room(pool *p, const char *folder)
{
    for (;;) {
        string_list names = folder_list(p, folder);
        const char *oldest = NULL;
        time_t oldest_use = 0;
        off_t total_bytes = 0;
        for (size_t i = 0; i < names.count; i++) {
            const char *path = pool_format(p, "%s/%s", folder, names.items[i]);
            struct stat status;
            if (stat(path, &status) != 0 || !status.st_size)
                continue;
            total_bytes += status.st_size;
            if (!oldest || status.st_mtime < oldest_use)
                oldest = path, oldest_use = status.st_mtime;
        }
        if (total_bytes <= FOLDER_LIMIT_BYTES || remove(oldest) != 0)
            return;
    }
}

/* gcc 13 changed its spelling. */
static const char *output_option(pool *p)
{
    process_request question = {0};
    LIST_ADD(p, &question.arguments, getenv("COLLECT_GCC"), "-###", "-x", "c++-header",
             "/dev/null");
    return strstr(process_run(p, &question).output, "--output-pch=") ? "--output-pch="
                                                                     : "--output-pch";
}

static void precompile(pool *p, const string_list *options, const char *path, const char *headers,
                       const char *product)
{
    const char *header = pool_format(p, "%s.h", path);
    const char *draft = pool_format(p, "%s.%d.new", product, (int)getpid());
    if (folder_free_bytes(path_folder(p, product)) < 2ULL * FOLDER_LIMIT_BYTES ||
        !file_replace(header, headers, strlen(headers)))
        return;
    string_list command = {0};
    list_add_all(p, &command, options->items);
    LIST_ADD(p, &command, header, "-o", "/dev/null", output_option(p), draft);
    process_result ran = probes_attempt(p, &command);
    if (!ran.status && !*ran.output)
        rename(draft, product);
    else if (!ran.status || diagnostics_blame_code(p, ran.output))
        file_replace(product, "", 0);
    remove(draft);
    make_room(p, path_folder(p, product));
}

/* A warning about any other file may be one that the headers had turned off. */
static bool warns_only_of(pool *p, const char *log, const char *quoted_name)
{
    const char *own = pool_format(p, "%.*s:", (int)strlen(quoted_name) - 2, quoted_name + 1);
    string_list lines = pool_split(p, log, "\n");
    for (size_t i = 0; i < lines.count; i++)
        if (*lines.items[i] != ' ' && !text_starts_with(lines.items[i], own))
            return false;
    return true;
}

bool precompiled_compile(pool *p, const string_list *command, const char *path, const char *source)
{
    const char *folder = getenv(PRECOMPILED_FOLDER_VARIABLE);
    parts file;
    if (!folder || !split(p, source, &file) || !folder_make(folder))
        return false;
    string_list options = options_of(p, command, path);
    const char *entry = pool_format(p, "%s/%s", folder, key_of(p, &options, file.headers).hex);
    const char *product = pool_format(p, "%s.gch", entry), *seen = pool_format(p, "%s.seen", entry);

    // Precompiling takes twice as long as compiling.
    if (!file_exists(product) && (getenv(PRECOMPILE_AT_ONCE_VARIABLE) || file_exists(seen)))
        precompile(p, &options, path, file.headers, product);
    if (utimensat(AT_FDCWD, product, NULL, 0) != 0) {
        file_replace(seen, "", 0);
        return false;
    }

    // It lies beside the source, since that includes a file from its own folder.
    const char *rest = pool_format(p, "%s.rest.cpp", path);
    string_list quick = {0};
    for (const char **word = command->items; *word; word++)
        LIST_ADD(p, &quick, strcmp(*word, path) == 0 ? rest : *word);
    LIST_ADD(p, &quick, "-include", entry);
    if (!file_replace(rest, file.rest, strlen(file.rest)))
        return false;
    process_result ran = probes_attempt(p, &quick);
    if (ran.status || !warns_only_of(p, ran.output, file.name))
        return false;
    fputs(ran.output, stderr);
    return true;
}

/* Decides which of the machine's files a confined step may read. */
#include "run/sandbox.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "sim/include/checked/warpup_misuse.h"

enum { ASKING_SECONDS = 60 };

/* Every path is absolute and free of `..`, but may lead through links, or to nothing. */
typedef struct {
    string_list prefixes; // Folders laid out like `/usr`, which may hold other things too.
    string_list whole;    // Folders and programs that are needed as they are.
} compiler_places;

static string_list search_path(pool *p, const char *variable)
{
    const char *value = getenv(variable);
    return pool_split(p, value ? value : "", ":");
}

/* A wrapper may reach a toolkit through a link, and the toolkit's parts each other without it. */
static void add_place(pool *p, const char *path, string_list *places)
{
    if (*path != '/')
        return;
    const char *spellings[] = {path_tidy(p, path), path_resolve(p, path), NULL};
    for (const char **spelling = spellings; *spelling; spelling++)
        list_add_once(p, places, *spelling);
}

static void add_program(pool *p, const char *path, compiler_places *places)
{
    const char *real = *path == '/' ? path_resolve(p, path) : NULL;
    if (!real)
        return;
    add_place(p, path, &places->whole);
    add_place(p, path_folder(p, path_folder(p, real)), &places->prefixes);
}

static const char *find_on_path(pool *p, const char *name)
{
    string_list folders = search_path(p, "PATH");
    for (size_t i = 0; i < folders.count; i++) {
        const char *path = pool_format(p, "%s/%s", folders.items[i], name);
        if (*path == '/' && access(path, X_OK) == 0)
            return path;
    }
    return "";
}

static void read_answer(pool *p, const char *line, compiler_places *places)
{
    const char *value = strchrnul(line, '=') + 1;
    if (text_starts_with(line, "#$ _HERE_=")) // The real nvcc's folder.
        add_place(p, pool_format(p, "%s/..", value), &places->prefixes);
    else if (text_starts_with(line, "COLLECT_GCC=")) // The real gcc, as it was called.
        add_program(p, value, places);
    else if (text_starts_with(line, "COMPILER_PATH=")) // First PREFIX/libexec/gcc/TARGET/VERSION/.
        add_place(p, pool_format(p, "%.*s/../../../..", (int)strcspn(value, ":"), value),
                  &places->prefixes);
}

static void ask(pool *p, const char *const *command, compiler_places *places)
{
    process_request request = {.timeout_seconds = ASKING_SECONDS};
    list_add_all(p, &request.arguments, command);
    LIST_ADD(p, &request.arguments, "-v", "-E", "-x", "c", "/dev/null");
    string_list lines = pool_split(p, process_run(p, &request).output, "\n");
    for (size_t i = 0; i < lines.count; i++)
        read_answer(p, lines.items[i], places);
}

static bool anyone_can_reach(pool *p, const char *folder)
{
    struct stat status;
    return stat(folder, &status) == 0 && (status.st_mode & S_IXOTH) &&
           (strcmp(folder, "/") == 0 || anyone_can_reach(p, path_folder(p, folder)));
}

/* A cluster's modules find their libraries so. A folder of another name may be somebody's home. */
static void add_library_folders(pool *p, compiler_places *places)
{
    string_list folders = search_path(p, "LD_LIBRARY_PATH");
    for (size_t i = 0; i < folders.count; i++) {
        const char *real = path_resolve(p, folders.items[i]);
        // Root's steps run as another user, and one closed folder would stop them all.
        if (real && text_starts_with(path_name(real), "lib") &&
            (geteuid() != 0 || anyone_can_reach(p, real)))
            add_place(p, folders.items[i], &places->whole);
    }
}

const char *view_confirm_tool_folders(pool *p)
{
    string_list named = search_path(p, TOOL_FOLDERS_VARIABLE);
    for (size_t i = 0; i < named.count; i++) {
        const char *path = named.items[i], *real = *path == '/' ? path_resolve(p, path) : NULL;
        if (!real || !folder_exists(real) || strcmp(real, "/") == 0)
            return pool_format(p,
                               TOOL_FOLDERS_VARIABLE " holds '%s'. It takes the absolute paths of "
                                                     "folders below /, with colons between them.",
                               path);
    }
    return NULL;
}

/* A command on PATH may be only a wrapper, so nvcc and gcc are asked where their files are. */
static compiler_places compilers_locate(pool *p, const setup *s)
{
    compiler_places places = {0};
    LIST_ADD(p, &places.whole, s->cuda_include, s->cuda_lib);
    add_library_folders(p, &places);
    string_list named = search_path(p, TOOL_FOLDERS_VARIABLE);
    for (size_t i = 0; i < named.count; i++)
        add_place(p, named.items[i], &places.whole);

    for (const char *const *name = (const char *[]){"gcc", "g++", "as", "ld", "addr2line", NULL};
         *name; name++)
        add_program(p, find_on_path(p, *name), &places);
    add_program(p, s->nvcc, &places);
    add_program(p, s->ptxas, &places);
    add_place(p, path_folder(p, path_folder(p, s->nvcc)), &places.prefixes);
    ask(p, (const char *[]){"gcc", NULL}, &places);
    ask(p, (const char *[]){s->nvcc, "-Xcompiler", "-v", NULL}, &places); // It may use another gcc.
    return places;
}

typedef struct {
    pool *memory;
    const string_list *secrets;
    string_list paths;
} view;

bool view_covers(const char *path, const string_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        if (path_is_within(path, paths->items[i]))
            return true;
    return false;
}

/* A folder that holds a secret is shown entry by entry. */
static void show(view *v, const char *path)
{
    const char *real = path_resolve(v->memory, path);
    if (!real || list_find(v->secrets, real) >= 0 || view_covers(path, &v->paths))
        return;
    bool holds_secret = false;
    for (size_t i = 0; i < v->secrets->count; i++)
        holds_secret = holds_secret || path_is_inside(v->secrets->items[i], real);
    if (!holds_secret) {
        LIST_ADD(v->memory, &v->paths, path);
        return;
    }
    string_list names = folder_list(v->memory, path);
    for (size_t i = 0; i < names.count; i++) {
        const char *entry = pool_format(v->memory, "%s/%s", path, names.items[i]);
        const char *target = path_resolve(v->memory, entry);
        if (target && path_is_inside(target, real)) // Another link could lead round in a circle.
            show(v, entry);
    }
}

/* A prefix may be a home folder, or /usr with share/ and local/, so not all of it is shown. */
static void show_prefix(view *v, const char *prefix)
{
    pool *p = v->memory;
    string_list wanted = pool_split(p, "bin lib lib64 libexec include nvvm targets", " ");
    string_list names = folder_list(p, prefix);
    for (size_t i = 0; i < names.count; i++)
        if (list_find(&wanted, names.items[i]) >= 0 || strstr(names.items[i], "-linux-"))
            show(v, pool_format(p, "%s/%s", strcmp(prefix, "/") ? prefix : "", names.items[i]));
}

string_list view_of_system(pool *p, const setup *s, const string_list *secrets)
{
    view v = {p, .secrets = secrets};
    show_prefix(&v, "/usr");
    show_prefix(&v, "/");
    show(&v, "/etc/alternatives");
    show(&v, "/etc/ld.so.cache");
    compiler_places places = compilers_locate(p, s);
    for (size_t i = 0; i < places.prefixes.count; i++)
        show_prefix(&v, places.prefixes.items[i]);
    for (size_t i = 0; i < places.whole.count; i++)
        show(&v, places.whole.items[i]);
    show(&v, s->simulator);
    // A link by nvcc finds the simulator through this, and would otherwise take NVIDIA's runtime.
    show(&v, pool_format(p, "%s/cuda", s->build));
    show(&v, path_folder(p, s->prober));
    return v.paths;
}

static void add_headers(pool *p, const char *folder, string_list *headers)
{
    string_list names = folder_list(p, folder);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".h") || text_ends_with(names.items[i], ".cuh"))
            LIST_ADD(p, headers, pool_format(p, "%s/%s", folder, names.items[i]));
}

string_list view_of_headers(pool *p, const setup *s, const string_list *command)
{
    string_list headers = {0};
    for (size_t i = 0; i + 1 < command->count; i++)
        if (strcmp(command->items[i], "-I") == 0)
            add_headers(p, command->items[i + 1], &headers);
    add_headers(p, pool_format(p, "%s/primitives", s->common), &headers);
    LIST_ADD(p, &headers, pool_format(p, "%s" WARPUP_CHECKED_HEADERS, s->common));
    return headers;
}

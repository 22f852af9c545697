/* Runs a whole program on one case, and compares what two programs wrote. */
#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/escape.h"
#include "base/files.h"
#include "comparison/output.h"
#include "course/port.h"
#include "judge/port.h"
#include "judge/printed.h"

static const record *input_of(const port_case *c, const clause *file)
{
    return records_find(c->cases, RECORD_FILE, c->index, file->name);
}

static string_list arguments_of(const port_case *c)
{
    const record *line = records_find(c->cases, RECORD_FILE, c->index, "");
    return pool_split(c->memory, line ? line->bytes : "", " ");
}

const char *port_command_line(const port_case *c)
{
    string_list words = arguments_of(c);
    const char *line = "";
    for (size_t i = 0; i < words.count; i++)
        line =
            pool_format(c->memory, "%s %s", line, escaped(c->memory, escape_shell, words.items[i]));
    bool reads = records_find(c->cases, RECORD_FILE, c->index, PORT_STDIN) != NULL;
    return pool_format(c->memory, "%s%s", line, reads ? " < " PORT_STDIN : "");
}

/* A confined program may be another user's. */
bool port_write_inputs(const port_case *c, const char *folder)
{
    EACH_OF (file, &c->subject->declared, KEY_INPUT_FILE) {
        const record *r = input_of(c, file);
        const char *path = pool_format(c->memory, "%s/%s", folder, file->name);
        if (!file_replace(path, r ? r->bytes : "", r ? r->size_bytes : 0) || chmod(path, 0644) != 0)
            return false;
    }
    return true;
}

static const char *path_in(pool *p, const port_run *r, const char *name)
{
    return pool_format(p, "%s/%s", r->folder, name);
}

port_run port_run_case(const port_case *c, const char *program, run_request how)
{
    pool *p = c->memory;
    const exercise *x = c->subject;
    port_run r = {.ran.process.output = "", .folder = setup_scratch_folder(p, c->site)};
    if (!r.folder || !port_write_inputs(c, r.folder)) {
        r.ran.trouble = setup_cache_trouble(p, c->site);
        return r;
    }
    const char *input = path_in(p, &r, PORT_STDIN);
    process_streams streams = {
        open(file_exists(input) ? input : "/dev/null", O_RDONLY | O_CLOEXEC),
        open(path_in(p, &r, PORT_STDOUT_FILE), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), -1, -1};
    how.streams = &streams;
    how.scratch = r.folder;
    how.is_driver = true;
    how.omits_launches = !how.samples_warp && !how.is_profiled;
    LIST_ADD(p, &how.arguments, program);
    list_add_all(p, &how.arguments, arguments_of(c).items);
    LIST_ADD(p, &how.foreign_paths, x->parent->folder, c->site->common);
    EACH_OF (file, &x->declared, KEY_INPUT_FILE)
        LIST_ADD(p, &how.input_files, path_in(p, &r, file->name));
    for (size_t i = 0; i < x->output_files.count; i++)
        LIST_ADD(p, &how.output_files, path_in(p, &r, x->output_files.items[i]));
    if (streams.input >= 0 && streams.output >= 0)
        r.ran = execute(p, c->site, &how);
    else
        r.ran.trouble = setup_cache_trouble(p, c->site);
    close(streams.input);
    close(streams.output);
    if (r.ran.report.span_count)
        r.spent = r.ran.report.spans[0].spent;
    // The host's work is never taken to overlap the device's.
    r.spent.of[COUNTER_PREDICTED_NS] += r.spent.of[COUNTER_HOST_STEPS] * HOST_STEP_NS;
    r.spent.of[COUNTER_ELAPSED_NS] += r.spent.of[COUNTER_HOST_STEPS] * HOST_STEP_NS;
    return r;
}

void port_run_free(port_run *r)
{
    execution_free(&r->ran);
    if (r->folder)
        folder_remove(r->folder);
}

const char *port_printed(pool *p, const port_run *r)
{
    char *start = pool_zeroed(p, PRINTED_LIMIT_BYTES + 1, 1);
    FILE *file = fopen(path_in(p, r, PORT_STDOUT_FILE), "re");
    size_t length = file ? fread(start, 1, PRINTED_LIMIT_BYTES, file) : 0;
    if (file)
        fclose(file);
    return printed_on_a_screen(p, pool_format(p, "%s%s%s", start,
                                              length && start[length - 1] != '\n' ? "\n" : "",
                                              r->ran.process.output));
}

/* Text is UTF-8, with no control characters but white space. */
static bool is_text(FILE *file)
{
    int awaited = 0; // Bytes that continue a character.
    for (int c; (c = getc(file)) != EOF;) {
        if ((c < ' ' && !isspace(c)) || ((c & 0xc0) == 0x80) != (awaited > 0))
            return false;
        awaited = awaited ? awaited - 1 : (c >= 0xc0) + (c >= 0xe0) + (c >= 0xf0);
    }
    return !awaited;
}

static const char *first_other_byte(pool *p, FILE *want, FILE *got, const char *what)
{
    rewind(want);
    for (long long at = 0;; at++) {
        int a = getc(want), b = got ? getc(got) : EOF;
        if (a != b && (a == EOF || b == EOF))
            return pool_format(p, "%s %s after %lld bytes, where the original's %s", what,
                               b == EOF ? "ends" : "goes on", at, b == EOF ? "goes on" : "ends");
        if (a != b)
            return pool_format(p, "byte %lld of %s should be %d, but is %d", at, what, a, b);
        if (a == EOF)
            return NULL;
    }
}

static double amount_of(const clause *tolerance, const char *name)
{
    int at = list_find(&tolerance->names, name);
    return at < 0 ? 0 : strtod(tolerance->values.items[at], NULL);
}

static const char *compare_file(const port_case *c, const port_run *original, const port_run *port,
                                const char *name)
{
    pool *p = c->memory;
    const clause *tolerance = declaration_for(&c->subject->declared, KEY_TOLERANCE, name);
    output_files files = {path_in(p, original, name), path_in(p, port, name),
                          .tolerance = amount_of(tolerance, "relative"),
                          .absolute = amount_of(tolerance, "absolute"),
                          .name = strcmp(name, PORT_STDOUT_FILE) ? name : NULL};
    FILE *want = fopen(files.original, "re"), *got = fopen(files.port, "re");
    const char *words = want && !is_text(want)
                            ? first_other_byte(p, want, got, files.name ? name : "the output")
                            : output_compare(p, &files).words;
    if (want)
        fclose(want);
    if (got)
        fclose(got);
    return words;
}

const char *port_first_difference(const port_case *c, const port_run *original,
                                  const port_run *port)
{
    const string_list *files = &c->subject->output_files;
    const char *words = compare_file(c, original, port, PORT_STDOUT_FILE);
    for (size_t i = 0; i < files->count && !words; i++)
        words = compare_file(c, original, port, files->items[i]);
    return words;
}

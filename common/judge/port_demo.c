/* Runs a port for a lesson's demo, whose arrays stand for the program's files. */
#include <string.h>

#include "base/files.h"
#include "judge/port.h"
#include "judge/printed.h"

static void add_result(pool *p, records *results, const char *name, const char *path)
{
    size_t size_bytes = 0;
    const char *bytes = file_read(p, path, RECORD_FILE_LIMIT_BYTES, &size_bytes);
    records_add(p, results, RECORD_RESULT, 0, name, bytes, bytes ? size_bytes : 0);
}

const char *port_demonstrate(pool *p, const setup *s, const exercise *x, const char *program,
                             const trial_files *files, run_request how, findings *found)
{
    records cases = records_load(p, files->cases), results = {0};
    for (record *r = cases.items; r < cases.items + cases.count; r++)
        if (r->kind == RECORD_ARRAY) {
            r->kind = RECORD_FILE;
            r->name = strcmp(r->name, "arguments") == 0 ? "" : r->name;
        }
    port_run run = port_run_case(&(port_case){p, s, x, .cases = &cases}, program, how);
    const char *trouble = run.ran.trouble;
    *found = execution_findings(p, &run.ran);
    if (!trouble && !found->count && run.ran.process.status)
        findings_add(p, found, KIND_CRASH,
                     pool_format(p, "the program exited with status %d", run.ran.process.status))
            ->printed = printed_on_a_screen(p, run.ran.process.output);
    if (!trouble) {
        add_result(p, &results, "stdout", pool_format(p, "%s/" PORT_STDOUT_FILE, run.folder));
        for (const char **name = x->output_files.items; name && *name; name++)
            add_result(p, &results, *name, pool_format(p, "%s/%s", run.folder, *name));
        trouble = records_save(&results, files->results) ? NULL : setup_cache_trouble(p, s);
    }
    port_run_free(&run);
    return trouble;
}

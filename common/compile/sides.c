/* The steps are those that `nvcc --dryrun` lists, so the code is the same as nvcc's own. */
#include "compile/sides.h"

#include <fnmatch.h>
#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "compile/probes.h"
#include "machine/free_memory.h"

#define MARK "#$ "
#define ID_OPTION "--module_id_file_name \""

enum { JOB_BYTES = 1 << 30 }; // Each side of a file with Thrust takes 630 MB.
enum { ASKING_SECONDS = 60, PLAN_LIMIT_BYTES = 1 << 24 };
enum { HOST_PREPROCESS, HOST_TRANSLATE, DEVICE_PREPROCESS, DEVICE_COMPILE, FIRST_OF_REST };

static const char *const usual_steps[] = {
    [HOST_PREPROCESS] = "* -E *.cpp4.ii\" ",
    [HOST_TRANSLATE] = "cudafe++ * --gen_module_id_file " ID_OPTION "*.module_id\" *",
    [DEVICE_PREPROCESS] = "* -E *.cpp1.ii\" ",
    [DEVICE_COMPILE] = "*cicc* " ID_OPTION "*.module_id\" *",
};

int sides_job_limit(void)
{
    const char *jobs = getenv("WARPUP_JOBS");
    cpu_set_t cores;
    double limit = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    limit = jobs && *jobs ? strtod(jobs, NULL) : fmin(limit, free_memory_on_host() / JOB_BYTES);
    return (int)fmin(fmax(limit, 1), CPU_SETSIZE);
}

/* Returns no steps if nvcc has anything else to say, such as a warning about an option. */
static string_list ask_steps(pool *p, const char *scratch, const string_list *command,
                             string_list *variables)
{
    process_request question = {.timeout_seconds = ASKING_SECONDS,
                                .output_limit_bytes = PLAN_LIMIT_BYTES};
    list_add_all(p, &question.arguments, command->items);
    LIST_ADD(p, &question.arguments, "--dryrun");
    LIST_ADD(p, &question.environment, pool_format(p, "TMPDIR=%s", scratch));
    process_result answer = process_run(p, &question);
    string_list steps = {0}, lines = pool_split(p, answer.status ? "" : answer.output, "\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i];
        if (!text_starts_with(line, MARK) || text_starts_with(line, MARK "--"))
            return (string_list){0};
        line += strlen(MARK);
        if (line[strcspn(line, "= \"")] == '=')
            LIST_ADD(p, variables, line);
        else if (!text_starts_with(line, "rm ")) // It quotes nothing, and the folder goes anyway.
            LIST_ADD(p, &steps, line);
    }
    return steps;
}

static bool are_usual(const char *const *steps)
{
    bool usual = true;
    for (int i = 0; usual && i < FIRST_OF_REST; i++)
        usual = fnmatch(usual_steps[i], steps[i], 0) == 0;
    return usual;
}

static const char *one_side(pool *p, const char *preprocess, const char *rule, const char *compile)
{
    return pool_format(p, "%s -MD -MT " RULE_TARGET " -MF \"%s\" && %s", preprocess, rule, compile);
}

bool sides_plan(pool *p, const setup *s, const char *scratch, const string_list *command,
                const char *rule, process_request *request)
{
    // nvcc puts the folder's name in double quotes, and in lists that commas part.
    if (s->confined || sides_job_limit() < 2 || strpbrk(scratch, "\"$`\\,") ||
        list_find(command, "-v") >= 0)
        return false;
    string_list plan = ask_steps(p, scratch, command, &request->environment);
    if (plan.count <= FIRST_OF_REST || !are_usual(plan.items))
        return false;

    const char **steps = plan.items, *rest = steps[FIRST_OF_REST];
    for (size_t i = FIRST_OF_REST + 1; i < plan.count; i++)
        rest = pool_format(p, "%s && %s", rest, steps[i]);
    const char *id = strstr(steps[HOST_TRANSLATE], ID_OPTION) + strlen(ID_OPTION);
    id = pool_format(p, "%.*s", (int)strcspn(id, "\""), id);
    const char *device =
        one_side(p, steps[DEVICE_PREPROCESS], pool_format(p, "%s.rule", id), steps[DEVICE_COMPILE]);
    const char *device_ahead =
        pool_replace(p, device, pool_format(p, ID_OPTION "%s", id),
                     pool_format(p, "--gen_module_id_file " ID_OPTION "%s.ahead", id));
    LIST_ADD(p, &request->arguments, "bash", pool_format(p, "%s/compile/sides.sh", s->common), rule,
             id, one_side(p, steps[HOST_PREPROCESS], rule, steps[HOST_TRANSLATE]), device_ahead,
             device, rest);
    LIST_ADD(p, &request->environment, pool_format(p, "TMPDIR=%s", scratch), "BASH_ENV",
             "SHELLOPTS", pool_format(p, PRECOMPILED_FOLDER_VARIABLE "=%s/precompiled", s->cache),
             s->expects_edits ? PRECOMPILE_AT_ONCE_VARIABLE "=1" : PRECOMPILE_AT_ONCE_VARIABLE);
    return true;
}

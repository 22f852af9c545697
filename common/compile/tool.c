#include "compile/tool.h"

#include <string.h>

#include "base/files.h"
#include "base/terminal.h"
#include "compile/diagnostics.h"
#include "compile/probes.h"
#include "compile/sides.h"
#include "machine/limits.h"
#include "run/sandbox.h"

#define STOPPED "warpup: error: the compiler "

enum { TRUSTED_TIMEOUT_SECONDS = 900, SOURCE_LIMIT_BYTES = 1 << 24 };

static step read_outcome(pool *p, const char *tool, const process_result *ran)
{
    if (ran->start_error)
        return (step){STEP_BROKEN,
                      .log = pool_format(p, "cannot run %s: %s", tool, strerror(ran->start_error))};
    if (ran->timed_out)
        return (step){STEP_BROKEN, .log = pool_format(p, "%s did not finish in %d s", tool,
                                                      TRUSTED_TIMEOUT_SECONDS)};
    if (ran->status == 0)
        return (step){STEP_DONE, .log = ran->output};
    if (!ran->signal && diagnostics_blame_code(p, ran->output))
        return (step){STEP_REJECTED, .log = ran->output};
    const char *limit = limits_in_the_way(p);
    return (step){STEP_BROKEN, .log = pool_format(p, "%s failed with status %d\n%s%s", tool,
                                                  ran->status, ran->output, limit ? limit : "")};
}

/* The warden sees only how the first process ended, and that is the compiler's driver. */
static const char *excess_in_log(pool *p, const process_result *ran)
{
    if (ran->status == 0)
        return NULL;
    if (strstr(ran->output, "File size limit exceeded") || strstr(ran->output, "to signal 25"))
        return pool_format(p, "wrote a file of more than %u MiB", SANDBOX_BUILDING.file_mib);
    // A request that passes the limit on data is refused before the warden sees any of it in use.
    if (diagnostics_show_lack_of_memory(p, ran->output))
        return pool_format(p, "asked for more than %u MiB of memory", SANDBOX_BUILDING.memory_mib);
    return NULL;
}

static const char *with_advice(pool *p, const char *log)
{
    if (!strstr(log, "No such file or directory") && !strstr(log, ": not found") &&
        !strstr(log, "Permission denied"))
        return log;
    return pool_format(p, "%s%sIf the sandbox hides that file, name its folder in %s.", log,
                       text_ends_with(log, "\n") ? "" : "\n", TOOL_FOLDERS_VARIABLE);
}

static step run_confined(pool *p, const setup *s, const char *scratch, process_request process)
{
    process.folder = scratch;
    process.timeout_seconds = SANDBOX_BUILDING_SECONDS;
    sandbox_request request = {process, SANDBOX_BUILDING,
                               .readable = view_of_headers(p, s, &process.arguments)};
    LIST_ADD(p, &request.writable, scratch);
    sandbox_result ran = sandbox_run(p, s->confined, &request);
    if (ran.trouble)
        return (step){STEP_BROKEN, .log = ran.trouble};
    const char *excess = ran.excess ? ran.excess : excess_in_log(p, &ran.process);
    if (excess && limits_in_the_way(p))
        return (step){STEP_BROKEN, .log = limits_in_the_way(p)};
    if (excess)
        return (step){STEP_REJECTED,
                      .log = pool_format(p, STOPPED "%s, and was stopped\n", excess)};
    // A tool that reads back half of its own file can blame the code.
    if (ran.process.status != 0 &&
        folder_free_bytes(scratch) < (unsigned long long)SANDBOX_BUILDING.file_mib << 20)
        return (step){STEP_BROKEN,
                      .log = pool_format(p, "the disk that holds %s is nearly full\n%s", s->cache,
                                         ran.process.output)};
    step outcome = read_outcome(p, process.arguments.items[0], &ran.process);
    if (outcome.status == STEP_BROKEN)
        outcome.log = with_advice(p, outcome.log);
    return outcome;
}

static step run(pool *p, const setup *s, const char *scratch, process_request request)
{
    request.timeout_seconds = TRUSTED_TIMEOUT_SECONDS;
    request.tick = terminal_tick;
    LIST_ADD(p, &request.environment, "LC_ALL=C"); // Its messages are read by a program.
    if (s->confined)
        return run_confined(p, s, scratch, request);
    process_result ran = process_run(p, &request);
    return read_outcome(p, request.arguments.items[0], &ran);
}

step tool_run(pool *p, const setup *s, const char *scratch, const string_list *command,
              const char *const *more_arguments)
{
    process_request request = {0};
    list_add_all(p, &request.arguments, command->items);
    list_add_all(p, &request.arguments, more_arguments);
    return run(p, s, scratch, request);
}

/* Two sides at once may run out of memory, and a wrapper of nvcc may give the steps more than it
 * lists. So trouble that is not the code's is left for nvcc itself to meet. */
static step compile_once(pool *p, const setup *s, const char *scratch, const string_list *command,
                         bool is_cuda, const char *rule)
{
    process_request sides = {0};
    step made = {.status = STEP_BROKEN};
    remove(rule);
    if (is_cuda && sides_plan(p, s, scratch, command, rule, &sides))
        made = run(p, s, scratch, sides);
    if (made.status != STEP_BROKEN)
        return made;
    remove(rule);
    return tool_run(p, s, scratch, command,
                    (const char *[]){"-MD", "-MT", RULE_TARGET, "-MF", rule, NULL});
}

/* An error that names no line of the source, or a missing header, may be the compiler's own fault.
 * It is, if the same command fails on a faultless file. */
static step confirm_rejection(pool *p, const setup *s, const string_list *command,
                              const char *source, step rejected)
{
    static const char faultless[] = "#include <math.h>\n#include <stdio.h>\n";
    if (strstr(rejected.log, source) && !strstr(rejected.log, "No such file"))
        return rejected;
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch)
        return (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
    const char *probe = pool_format(p, "%s/probe%s", scratch, strrchr(source, '.'));
    const char *draft = pool_format(p, "%s/probe.o", scratch);
    step tried =
        file_replace(probe, faultless, strlen(faultless))
            ? tool_run(p, s, scratch, command, (const char *[]){"-c", probe, "-o", draft, NULL})
            : (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
    folder_remove(scratch);
    if (tried.status == STEP_REJECTED)
        return (step){
            STEP_BROKEN,
            .log = with_advice(p, pool_format(p, "%s cannot compile even a faultless file\n%s",
                                              command->items[0], tried.log))};
    return tried.status == STEP_DONE ? rejected : tried;
}

/* Most of nvcc's time on a small file goes into C++17's special functions, which <cmath> brings,
 * and into <functional>, which --extended-lambda does. All that is in namespace std, so a source
 * that never names std compiles to the same code without it. Only a success counts: errors are
 * nvcc's usual ones. */
static bool compile_without_std(pool *p, const setup *s, const char *scratch, string_list command,
                                const char *rule, step *made)
{
    LIST_ADD(p, &command, "-D_GLIBCXX_BITS_SPECFUN_H,_GLIBCXX_FUNCTIONAL", "-Xcompiler",
             "-Wfatal-errors", "-include", pool_format(p, "%s" LEAN_HEADERS "std.h", s->common));
    *made = compile_once(p, s, scratch, &command, true, rule);
    return made->status == STEP_DONE;
}

/* A seventh of the time on Thrust's headers goes into 16-bit floats. Here an error counts too,
 * unless it is about them: a second attempt would double the wait for it. */
static bool compile_without_half(pool *p, const setup *s, const char *scratch, string_list command,
                                 const char *rule, step *made)
{
    LIST_ADD(p, &command, "-DCCCL_DISABLE_FP16_SUPPORT", "-include",
             pool_format(p, "%s" LEAN_HEADERS "half.h", s->common));
    *made = compile_once(p, s, scratch, &command, true, rule);
    bool may_miss_them = false;
    for (const char *const *word =
             (const char *[]){"half", "bfloat", "poisoned", "\"__h", "__nv_fp", NULL};
         *word; word++)
        may_miss_them = may_miss_them || strstr(made->log, *word);
    return made->status == STEP_DONE || (made->status == STEP_REJECTED && !may_miss_them);
}

/* The text of the source only tells which attempt is worth making. */
static bool compile_lean(pool *p, const setup *s, const char *scratch, const string_list *command,
                         const char *source, const char *rule, step *made)
{
    const char *code = file_read(p, source, SOURCE_LIMIT_BYTES, NULL);
    string_list copy = {0};
    list_add_all(p, &copy, command->items);
    if (code && (strstr(code, "<thrust/") || strstr(code, "<cub/")))
        return compile_without_half(p, s, scratch, copy, rule, made);
    return code && !strstr(code, "std::") && compile_without_std(p, s, scratch, copy, rule, made);
}

step tool_compile(pool *p, const setup *s, const char *scratch, const string_list *command,
                  const char *source, const char *object, const char *rule)
{
    string_list whole = {0};
    list_add_all(p, &whole, command->items);
    LIST_ADD(p, &whole, "-c", source, "-o", object);
    bool is_cuda = text_ends_with(source, ".cu");
    step made = {STEP_BROKEN, .log = ""};
    if (!(is_cuda && compile_lean(p, s, scratch, &whole, source, rule, &made)) &&
        !text_starts_with(made.log, STOPPED))
        made = compile_once(p, s, scratch, &whole, is_cuda, rule);
    if (made.status == STEP_REJECTED && probes_may_be_at_fault(made.log)) {
        string_list plain = probes_removed(p, s, &whole);
        made = compile_once(p, s, scratch, &plain, is_cuda, rule);
        if (made.status == STEP_DONE)
            made.log = pool_format(p, "%s" PROBES_LEFT_OUT("device"), made.log);
    }
    made.log = probes_hidden(p, made.log);
    if (made.status == STEP_REJECTED && s->confined)
        return confirm_rejection(p, s, command, source, made);
    return made;
}

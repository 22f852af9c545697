#include "run/execute.h"

#include <string.h>
#include <sys/personality.h>

#include "base/files.h"
#include "base/terminal.h"
#include "kit/records.h"
#include "machine/limits.h"
#include "run/sandbox.h"
#include "sim/report/settings.h"

enum { TRACE_LIMIT_BYTES = 64 << 20 };

/* With no value, it removes what our own environment may say. */
static const char *setting(pool *p, const char *name, const char *value)
{
    return value ? pool_format(p, "%s=%s", name, value) : name;
}

static const char *in_hexadecimal(pool *p, const wrong_element *e)
{
    text digits = {0};
    for (size_t i = 0; e && i < sizeof *e; i++)
        text_printf(&digits, "%02x", ((const uint8_t *)e)[i]);
    return e ? pool_keep(p, text_take(&digits)) : NULL;
}

static const char *ptx_path(pool *p, const setup *s, const run_request *request)
{
    return s->confined && request->predicts ? pool_format(p, "%s/.ptx", request->scratch) : NULL;
}

static string_list simulator_settings(pool *p, const setup *s, const run_request *request,
                                      const char *report_path)
{
    const char *foreign = "";
    for (size_t i = 0; i < request->foreign_paths.count; i++)
        foreign = pool_format(p, "%s%s%s/", foreign, i ? ":" : "", request->foreign_paths.items[i]);
    unsigned long long gib = request->device_memory_gib;
    string_list settings = {0};
    LIST_ADD(p, &settings, pool_format(p, SIM_ENV_REPORT "=%s", report_path),
             pool_format(p, SIM_ENV_SEED "=%llu", request->seed),
             pool_format(p, SIM_ENV_INSTRUCTION_LIMIT "=%llu", request->limits.instructions),
             pool_format(p, SIM_ENV_HOST_SECONDS "=%llu", request->limits.host_seconds),
             pool_format(p, SIM_ENV_FOREIGN_PATHS "=%s", foreign),
             pool_format(p, SIM_ENV_TOOLKIT "=%s", s->cuda_include),
             setting(p, SIM_ENV_DEVICE_MEMORY, gib ? pool_format(p, "%llu", gib) : NULL),
             setting(p, SIM_ENV_CHECKS, request->checks_only_memory ? "memory" : NULL),
             pool_format(p, SIM_ENV_JOBS "=%llu", request->job_count),
             setting(p, SIM_ENV_WATCHED, in_hexadecimal(p, request->watched)),
             setting(p, SIM_ENV_MUTE, request->muted_kinds),
             setting(p, SIM_ENV_SUPPRESSIONS, request->suppressions_path),
             setting(p, SIM_ENV_OMIT_LAUNCHES, request->omits_launches ? "1" : NULL),
             setting(p, SIM_ENV_SAMPLE, request->samples_warp ? "1" : NULL),
             setting(p, SIM_ENV_PORT, request->port_mode),
             setting(p, SIM_ENV_PREDICT, request->predicts ? "1" : NULL),
             setting(p, SIM_ENV_CARD, request->card), setting(p, SIM_ENV_PTXAS, s->ptxas),
             setting(p, SIM_ENV_PTX_FILE, ptx_path(p, s, request)),
             setting(p, SIM_ENV_STRICT, request->is_driver ? "1" : NULL),
             setting(p, SIM_ENV_PROFILE, request->is_profiled ? "1" : NULL));
    const trace_request *trace = &request->trace;
    LIST_ADD(p, &settings,
             setting(p, SIM_ENV_TRACE,
                     trace->blocks ? pool_format(p, "%s/trace", request->scratch) : NULL));
    if (trace->blocks)
        LIST_ADD(p, &settings, setting(p, SIM_ENV_TRACE_BLOCKS, trace->blocks),
                 setting(p, SIM_ENV_TRACE_SOURCE, trace->source),
                 pool_format(p, SIM_ENV_TRACE_CASE "=%d", trace->case_number),
                 pool_format(p, SIM_ENV_TRACE_STORE "=%lu", trace->stored_at));
    return settings;
}

static execution run_confined(pool *p, const setup *s, const run_request *request,
                              const process_request *process, const char *report_path)
{
    sandbox_request confined = {*process, .limits = SANDBOX_RUNNING};
    LIST_ADD(p, &confined.writable, report_path, request->results);
    list_add_all(p, &confined.writable, request->output_files.items);
    LIST_ADD(p, &confined.writable, ptx_path(p, s, request));
    confined.readable = request->input_files;
    // fopen asks to create even a file that exists. The sandbox still offers no folder to do it in.
    confined.limits.may_create = request->output_files.count > 0 || request->predicts;
    sandbox_result ran = sandbox_run(p, s->confined, &confined);
    return (execution){ran.process, .is_confined = true, .excess = ran.excess,
                       .trouble = ran.trouble};
}

/* These are the ways in which a lack of stack, memory or time shows. */
static bool may_have_run_short(const run_request *request, const execution *e)
{
    for (size_t i = 0; i < e->report.finding_count; i++) {
        finding_kind kind = e->report.findings[i].kind;
        if (kind == KIND_CRASH || kind == KIND_NULL_POINTER || kind == KIND_BAD_ARGUMENT ||
            kind == KIND_UNSUPPORTED)
            return true;
    }
    return !e->report.finding_count && (request->is_driver ? e->process.status : e->process.signal);
}

execution execute(pool *p, const setup *s, const run_request *request)
{
    bool simulated = !request->target->is_gpu;
    const char *report_path = pool_format(p, "%s/report", request->scratch);
    process_request process = {.arguments = request->arguments,
                               .interactive = !request->is_driver,
                               .streams = request->streams,
                               .attend = request->attend,
                               .attendant = request->attendant,
                               .timeout_seconds = (double)request->limits.wall_seconds};
    if (simulated)
        process.environment = simulator_settings(p, s, request, report_path);
    list_add_all(p, &process.environment, request->environment.items);
    if (request->is_driver) {
        process.folder = request->scratch;
        process.output_limit_bytes = request->output_limit_bytes;
        process.tick = terminal_tick;
        process.file_limit_bytes = RECORD_FILE_LIMIT_BYTES;
        // NVIDIA's driver and the sanitizers map far more than they use.
        process.memory_limit_bytes = simulated && !s->link_flags.count ? SIM_CHECK_MEMORY_BYTES : 0;
    }

    terminal_set_activity("Running on the", simulated ? "simulator" : "GPU");
    // A program that reads a stray address should meet the same thing there on every run.
    int usual_layout = personality(ADDR_NO_RANDOMIZE);
    execution e = s->confined ? run_confined(p, s, request, &process, report_path)
                              : (execution){.process = process_run(p, &process)};
    personality((unsigned)usual_layout);
    terminal_clear_activity();
    e.is_driver = request->is_driver;
    if (!e.is_driver &&
        (e.process.signal || e.process.is_stopped)) // It had no chance to erase its progress line.
        terminal_erase_rest_of_line();
    if (simulated)
        sim_report_read(report_path, &e.report);
    if (request->trace.blocks)
        e.trace =
            file_read(p, pool_format(p, "%s/trace", request->scratch), TRACE_LIMIT_BYTES, NULL);
    if (e.process.start_error)
        e.trouble = pool_format(p, "cannot run %s: %s", request->arguments.items[0],
                                strerror(e.process.start_error));
    else if (!request->results && !s->confined && execution_lacks_library(&e))
        e.trouble = e.process.output;
    else if (!e.trouble && may_have_run_short(request, &e))
        e.trouble = limits_in_the_way(p);
    return e;
}

bool execution_lacks_library(const execution *e)
{
    return e->process.status == 127 && strstr(e->process.output, "while loading shared libraries");
}

void execution_free(execution *e)
{
    sim_report_free(&e->report);
}

finding *findings_add_simulated(pool *p, findings *list, const sim_finding *found)
{
    finding *f =
        findings_add(p, list, found->kind, pool_format(p, "%s\n%s", found->message, found->detail));
    f->file = pool_format(p, "%s", found->file);
    f->line = found->line;
    f->topic = pool_format(p, "%s", found->topic);
    return f;
}

element_writer execution_writer(pool *p, const execution *e)
{
    element_writer w = e->report.writer;
    if (w.words) {
        w.words = pool_format(p, "%s", w.words);
        w.file = pool_format(p, "%s", w.file);
        w.kernel = w.kernel ? pool_format(p, "%s", w.kernel) : NULL;
    }
    return w;
}

finding *findings_add_death(pool *p, findings *list, const execution *e)
{
    const char *advice =
        !e->is_driver ? "That is the limit that --timeout set, and need not be a mistake of yours: "
                        "the simulator is far slower than a card. Raise it, or give 0 for none."
        : e->is_confined
            ? "Look for a loop that never ends, or a wait for something that never comes."
            : "Look for a loop that never ends, or a wait for something that never comes. The "
              "limit is Warpup's: if the machine is only slow, raise --timeout.";
    if (e->process.timed_out)
        return findings_add(
            p, list, KIND_NO_PROGRESS,
            pool_format(p, "the program was still running when its time was up\n%s", advice));
    if (e->excess)
        return findings_add(p, list, KIND_CRASH,
                            pool_format(p, "the program %s, and was stopped", e->excess));
    if (e->process.signal)
        return findings_add(p, list, KIND_CRASH,
                            pool_format(p, "the program was ended by signal %d (%s)",
                                        e->process.signal, strsignal(e->process.signal)));
    return NULL;
}

findings execution_findings(pool *p, const execution *e)
{
    findings found = {0};
    for (size_t i = 0; i < e->report.finding_count; i++)
        findings_add_simulated(p, &found, &e->report.findings[i]);
    for (size_t i = 0; i < e->report.note_count; i++)
        findings_add_simulated(p, &found, &e->report.notes[i]);
    if (!e->report.stopped)
        findings_add_death(p, &found, e);
    return found;
}

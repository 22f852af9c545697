#include "judge/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "base/files.h"
#include "judge/printed.h"

enum { JUDGE_TIMEOUT_SECONDS = 120 };
enum { OUTPUT_LINES_SHOWN = 8, OUTPUT_COLUMNS_SHOWN = 200, FULL_DISK_BYTES = 1 << 16 };

trial_files trial_files_in(pool *p, const char *folder)
{
    return (trial_files){folder, pool_format(p, "%s/cases", folder),
                         pool_format(p, "%s/results", folder),
                         pool_format(p, "%s/verdicts", folder)};
}

/* The program can print anything, so the disk must bear it out. Others may have freed some since,
 * and a quota does not show. */
static bool ran_out_of_disk(const trial_files *files, const char *output)
{
    unsigned long long free_bytes = folder_free_bytes(files->folder);
    return free_bytes < FULL_DISK_BYTES ||
           (strstr(output, "cannot write the re") &&
            (free_bytes < RECORD_FILE_LIMIT_BYTES || strstr(output, "quota")) &&
            !strstr(output, "Bad file descriptor"));
}

evidence evidence_gather(pool *p, const setup *s, const lesson *l, const char *program,
                         const trial_files *files, run_request how)
{
    evidence e = {.cases = records_load(p, files->cases)};
    e.trial_count = records_count_trials(&e.cases, RECORD_TITLE);
    how.scratch = files->folder;
    how.results = files->results;
    how.is_driver = true;
    LIST_ADD(p, &how.arguments, program, files->cases, files->results);
    // The kit is compiled before the course is installed, so it names its source from the top.
    LIST_ADD(p, &how.foreign_paths, l->folder, s->common, "./common/kit",
             l->published ? l->published->folder : NULL);
    how.output_limit_bytes = PRINTED_LIMIT_BYTES;
    e.ran = execute(p, s, &how);
    e.printed = printed_by_case(p, &e.ran.process.output);

    pool scratch = {0};
    records results = records_load(&scratch, files->results);
    e.started_count = records_count_trials(&results, RECORD_STARTED);
    e.finished_count = records_count_trials(&results, RECORD_FINISHED);
    bool ready = records_count_trials(&results, RECORD_READY) > 0;
    pool_free(&scratch);

    const char *output = e.ran.process.output;
    if (e.ran.trouble)
        return e;
    if (!ready && execution_lacks_library(&e.ran))
        e.ran.trouble = output;
    else if (how.target->is_gpu && !ready)
        e.ran.trouble = pool_format(p, "the GPU could not be used\n%s", output);
    else if (e.ran.process.status != 0 && ran_out_of_disk(files, output))
        e.ran.trouble = pool_format(p, "the disk that holds %s is full", s->cache);
    return e;
}

const char *evidence_title(const evidence *e, int trial)
{
    const record *title = records_find(&e->cases, RECORD_TITLE, trial, "");
    return title ? title->bytes : "";
}

const char *evidence_printed(pool *p, const evidence *e, int trial, const char *answer)
{
    if ((size_t)trial < e->printed.count)
        return printed_on_a_screen(
            p, pool_replace(p, e->printed.items[trial], answer, path_name(answer)));
    return trial < e->started_count && strlen(e->ran.process.output) > PRINTED_LIMIT_BYTES / 2
               ? "[Earlier cases printed too much for this to be kept. Run it alone, with "
                 "--case.]\n"
               : "";
}

/* The driver names a span TRIAL:PART. */
int evidence_span_trial(const evidence *e, long index)
{
    return index < 0 ? -1 : (int)strtol(e->ran.report.spans[index].name, NULL, 10);
}

const char *evidence_span_part(const evidence *e, long index)
{
    const char *name = e->ran.report.spans[index].name, *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void add_last_output(pool *p, const evidence *e, finding *f)
{
    const char *detail = f->detail;
    if (e->ran.is_confined && !e->ran.excess && f->kind == KIND_CRASH)
        detail = pool_format(
            p, "%s\nWhile it is graded, a program can create no file and use no network.", detail);
    const char *output = e->printed.count && e->finished_count < e->started_count
                             ? e->printed.items[e->printed.count - 1]
                             : e->ran.process.output;
    string_list lines = pool_split(p, output, "\n");
    size_t first = lines.count > OUTPUT_LINES_SHOWN ? lines.count - OUTPUT_LINES_SHOWN : 0;
    if (lines.count)
        detail = pool_format(p, "%s\n%s printed:", detail, first ? "Among other things it" : "It");
    for (size_t i = first; i < lines.count; i++)
        detail = pool_format(p, "%s\n  %.*s", detail, OUTPUT_COLUMNS_SHOWN, lines.items[i]);
    f->detail = detail + (*detail == '\n');
}

static finding *add_early_exit(pool *p, const evidence *e, findings *list)
{
    int status = e->ran.process.status;
    if (status != 0)
        return findings_add(p, list, KIND_CRASH,
                            pool_format(p, "the program exited with status %d", status));
    if (e->finished_count < e->trial_count)
        return findings_add(p, list, KIND_WRONG_RESULT,
                            "the program exited before it had produced a result\nOnly results "
                            "count, whatever is printed. Return to the caller; do not call exit.");
    return NULL;
}

void evidence_add_findings(pool *p, const evidence *e, const records *verdicts, findings *list)
{
    const sim_report *report = &e->ran.report;
    for (size_t i = 0; i < report->note_count; i++) {
        int trial = evidence_span_trial(e, report->notes[i].span);
        if (report->notes[i].kind == KIND_SLOW) // It is shown with a budget that it explains.
            continue;
        // Where the results are right, the case may have called for the NaN or infinity.
        if (report->notes[i].kind != KIND_NOT_A_NUMBER ||
            !records_find(verdicts, RECORD_PASSED, trial, ""))
            findings_add_simulated(p, list, &report->notes[i])->trial = evidence_title(e, trial);
    }
    for (size_t i = 0; i < report->finding_count; i++) {
        const sim_finding *found = &report->findings[i];
        finding *f = findings_add_simulated(p, list, found);
        // The driver stops after the first trial with a finding. Leaks, though, wait for the exit.
        bool is_of_last = found->span < 0 && found->kind != KIND_LEAK;
        f->trial = evidence_title(e, is_of_last ? e->started_count - 1
                                                : evidence_span_trial(e, found->span));
        if (found->kind == KIND_CRASH)
            add_last_output(p, e, f);
        if (found->kind == KIND_UNSUPPORTED)
            return; // What follows may be the simulator's doing.
    }
    if (report->finding_count && !e->ran.excess)
        return;

    finding *f = findings_add_death(p, list, &e->ran);
    f = f ? f : add_early_exit(p, e, list);
    if (f) {
        add_last_output(p, e, f);
        f->trial = evidence_title(e, e->finished_count);
    }
}

const char *evidence_run_judge(pool *p, const char *judge, const char *verb,
                               unsigned long long seed, int only_case, const char *file,
                               const char *second_file)
{
    process_request request = {.timeout_seconds = JUDGE_TIMEOUT_SECONDS};
    LIST_ADD(p, &request.arguments, judge, verb, pool_format(p, "%llu:%d", seed, only_case), file,
             second_file);
    process_result ran = process_run(p, &request);
    if (ran.status == 0)
        return NULL;
    return pool_format(p, "the judge failed with status %d\n%s", ran.status,
                       ran.start_error ? strerror(ran.start_error) : ran.output);
}

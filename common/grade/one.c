/* warpup grade --one: what a platform's bundle runs. */
#include "base/files.h"
#include "base/terminal.h"
#include "grade/modes.h"
#include "grade/variants.h"

/* A platform that runs out of time reads whatever is there, so that must always be whole. */
static const char *save(const grading *g, const grade_request *request, const check_report *report)
{
    if (!request->out)
        return NULL;
    capture written;
    report_context context = grading_context(g);
    report_write(&context, capture_start(&written), request->format, report);
    return file_write(g->memory, request->out, capture_end(g->memory, &written));
}

static const char *check_all(const grading *g, const grade_request *request, check_report *report)
{
    const char *trouble = NULL;
    for (size_t i = 0; i < report->verdict_count && !trouble; i++) {
        verdict *v = &report->verdicts[i];
        *v = check_exercise(g->memory, &g->site, v->subject, &report->options);
        if (v->trouble) // The student is not shown it, but the platform's log is the teacher's.
            terminal_print(stderr, STYLE_PLAIN, "warpup: %s: %s\n", v->subject->id, v->trouble);
        report->note = grading_add_line(
            g->memory, report->note,
            grading_variant_remark(g, v->subject, report->options.from.folder, v->status));
        trouble = save(g, request, report);
    }
    return trouble;
}

grade_outcome grade_one(grading *g, const grade_request *request)
{
    pool *p = g->memory;
    const char *trouble = grading_choose_secret(g, request->secret_file);
    if (trouble)
        return request->secret_file ? (grade_outcome){.mistake = trouble}
                                    : (grade_outcome){.trouble = trouble};
    const char *file = path_name(g->submissions);
    const char *name = request->student ? request->student : g->rules.variants.student;
    name = name ? name : file;
    // The answers are then part of the seed, so one that knows its cases no longer has them.
    if (g->rules.variants.is_on && !request->secret_file)
        g->secret = "";
    check_options how = grading_options(g, name, "");
    check_report report = report_pending(p, how, &g->rules.exercises);
    trouble = save(g, request, &report);
    trouble = trouble ? trouble : grading_confine(g, request->secret_file);
    if (trouble)
        return (grade_outcome){.trouble = trouble};

    const char *scratch = setup_scratch_folder(p, &g->site);
    handed_file whole = {g->submissions, .name = folder_exists(g->submissions) ? "" : file};
    string_list names =
        request->variant_names.count ? request->variant_names : (string_list){&name, 1};
    intake taken = scratch ? grading_take_in(g, &names, &(handed_files){&whole, 1}, scratch)
                           : (intake){.trouble = setup_cache_trouble(p, &g->site)};
    report.options.from.folder = scratch;
    if (scratch)
        grading_freshen_seed(g, &g->rules.exercises, &report.options);
    report.note = pool_format(p, "%s%s%s", taken.note ? taken.note : "", taken.note ? "\n" : "",
                              sandbox_describe(p, &g->box));
    trouble = taken.trouble ? taken.trouble : check_all(g, request, &report);
    report_context context = grading_context(g);
    if (!request->out)
        report_write(&context, stdout, request->format, &report);
    if (scratch)
        folder_remove(scratch);
    return (grade_outcome){.trouble = trouble,
                           .has_blanks = report_add_up(&report).blank_count > 0};
}

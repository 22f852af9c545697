#include "sim/checks/findings.h"

#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "findings/suppressions.h"
#include "sim/report/settings.h"
#include "sim/report/writer.h"

struct finding {
    finding_kind kind;
    const char *topic;
    place at;
    text message, detail;
    uint64_t subject, count, acknowledged_count;
    int number, span;
    bool is_withdrawn, is_dirty; // Dirty: changed since it was last written.
    bool is_suppressed;
    const char *only_in; // The kernel for which it is suppressed. Another gets its own finding.
    finding_thread threads[2];
    size_t thread_count;
    finding *next;
};

/* There is one finding for each kind and line, so the list needs no limit. */
static struct {
    finding *first, *last, *latest; // The latest to happen, which may be a repeat.
    int span;                       // Plus 1, so that all this starts as zeros.
    const char *kernel;
    suppressions rules;
    pool memory;
} found;

#define FOR_EACH_STANDING(f)                                \
    for (finding * (f) = found.first; (f); (f) = (f)->next) \
        if (!(f)->is_withdrawn)

/* A mistake in the rules shows before the program runs, and not after. */
__attribute__((constructor(102))) static void read_rules(void)
{
    if (sim_settings.is_strict)
        return;
    const char *path = sim_settings.suppressions_path;
    const char *mistake = suppressions_mute(&found.memory, &found.rules, sim_settings.muted_kinds);
    if (mistake)
        settings_refuse(USER_ENV_MUTE ": ", mistake);
    if (path && (mistake = suppressions_read(&found.memory, &found.rules, path)))
        settings_refuse(USER_ENV_SUPPRESSIONS ": ", mistake);
}

finding *finding_at(finding_kind kind, place at)
{
    FOR_EACH_STANDING (f)
        if (place_equal(f->at, at) && f->kind == kind &&
            (!f->only_in || f->only_in == found.kernel))
            return f;
    return NULL;
}

finding *finding_open(finding_kind kind, place at)
{
    finding *f = finding_at(kind, at);
    found.latest = kind_is_note(kind) ? found.latest : f;
    if (f) {
        f->count++;
        f->is_dirty = true;
        return NULL;
    }
    return finding_open_another(kind, at);
}

finding *finding_open_another(finding_kind kind, place at)
{
    const suppression *rule = suppressions_match(&found.rules, kind, at.file ? at.file->path : NULL,
                                                 at.line, found.kernel);
    finding *f = alloc_zeroed(1, sizeof *f);
    *f = (finding){kind,
                   kinds[kind].topic,
                   at,
                   .count = 1,
                   .number = found.last ? found.last->number + 1 : 0,
                   .span = found.span - 1,
                   .is_dirty = true,
                   .is_suppressed = rule,
                   .only_in = rule && rule->kernel ? found.kernel : NULL};
    *(found.last ? &found.last->next : &found.first) = f;
    found.latest = kind_is_note(kind) ? found.latest : f;
    return found.last = f;
}

void finding_say(finding *f, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (f)
        text_vprintf(&f->message, format, arguments);
    va_end(arguments);
}

void finding_note(finding *f, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (f) {
        text_append(&f->detail, "\n", f->detail.length != 0);
        text_vprintf(&f->detail, format, arguments);
        f->is_dirty = true;
    }
    va_end(arguments);
}

finding *finding_about(const char *topic, finding *f)
{
    if (f && strcmp(f->topic, TOPIC_THRUST) != 0)
        f->topic = topic;
    return f;
}

void finding_set_subject(finding *f, uint64_t subject)
{
    if (f)
        f->subject = subject;
}

void finding_add_thread(finding *f, finding_thread who)
{
    if (!f || f->thread_count == COUNT_OF(f->threads))
        return;
    f->threads[f->thread_count++] = who;
    if (!f->is_suppressed)
        record_write(&who.block, 1, "block");
}

bool findings_next(finding_view *view)
{
    const finding *f = view->of ? view->of->next : found.first;
    while (f && (f->is_withdrawn || f->is_suppressed))
        f = f->next;
    if (f)
        *view = (finding_view){f, f->kind, f->at, f->threads, f->thread_count};
    return f;
}

void finding_acknowledge(finding *f)
{
    if (f)
        f->acknowledged_count++;
}

bool findings_exist(finding_kind kind, uint64_t subject)
{
    FOR_EACH_STANDING (f)
        if (f->subject == subject && f->kind == kind)
            return true;
    return false;
}

void findings_withdraw(finding_kind kind, uint64_t subject)
{
    FOR_EACH_STANDING (f)
        if (f->subject == subject && f->kind == kind)
            f->is_withdrawn = f->is_dirty = true;
}

void findings_excuse(void)
{
    FOR_EACH_STANDING (f)
        if (f->acknowledged_count >= f->count)
            f->is_withdrawn = f->is_dirty = true;
}

int findings_count(void)
{
    int count = 0;
    FOR_EACH_STANDING (f)
        count += !f->is_suppressed && !kind_is_note(f->kind);
    return count;
}

bool findings_any(void)
{
    FOR_EACH_STANDING (f)
        return true;
    return false;
}

void findings_reveal_latest(void)
{
    finding *f = found.latest;
    if (!f || !f->is_suppressed)
        return;
    f->is_suppressed = false;
    f->is_dirty = true;
    finding_note(f, "The program could not go on, so this is not suppressed.");
}

bool findings_need_kernel(void)
{
    for (size_t i = 0; i < found.rules.count; i++)
        if (found.rules.items[i].kernel)
            return true;
    return false;
}

void findings_set_kernel(const char *name)
{
    found.kernel = name;
}

void findings_set_span(int span)
{
    found.span = span + 1;
}

static text detail_with_repeats(const finding *f)
{
    text detail = {0};
    unsigned long long repeats = f->count - 1;
    if (repeats)
        text_printf(&detail, "It happened %llu more time%s at this line.%s", repeats,
                    text_plural(repeats), f->detail.length ? "\n" : "");
    text_printf(&detail, "%s", text_string(&f->detail));
    return detail;
}

void findings_flush(void)
{
    for (finding *f = found.first; f; f = f->next) {
        if (!f->is_dirty)
            continue;
        f->is_dirty = false;
        text detail = detail_with_repeats(f);
        record_write(NULL, 0, "finding %d %s %s %d %s %s %s %d %d", f->number,
                     f->is_withdrawn ? "" : kinds[f->kind].name, f->at.file ? f->at.file->path : "",
                     f->at.line, text_string(&f->message), text_string(&detail), f->topic, f->span,
                     f->is_suppressed);
        text_free(&detail);
    }
}

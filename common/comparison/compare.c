#include "comparison/compare.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "comparison/difference.h"
#include "comparison/output.h"
#include "comparison/roundings.h"
#include "findings/cells.h"

/* Names that are made as the program runs, such as "step 7", must not fill the memory. */
enum { NAME_LIMIT = 1 << 12 };

typedef struct {
    pool *memory;
    const compare_request *request;
    side original, port;
    rounded_runs rounded;
    double deadline;

    string_list names;
    long long occurrences[NAME_LIMIT];
    long long agreed_count, value_count;
    text last_agreed;
    double worst; // The largest relative difference that passed.
    text worst_place;
    text excused; // The first checkpoint that passed only by the other roundings.

    findings difference; // None or one.
} comparison;

static const char *name_of(const checkpoints *s)
{
    return text_string(&s->name);
}

static long long count_occurrence(comparison *c, const char *name)
{
    int known = list_find(&c->names, name);
    if (known >= 0)
        return ++c->occurrences[known];
    if (c->names.count < NAME_LIMIT) {
        c->occurrences[c->names.count] = 1;
        LIST_ADD(c->memory, &c->names, pool_format(c->memory, "%s", name));
    }
    return 1;
}

static const char *place_of(pool *p, const checkpoints *s)
{
    return pool_format(p, "%s:%d", path_name(text_string(&s->file)), s->line);
}

/* `at` is the checkpoint to point at, or NULL. */
static finding *add_difference(comparison *c, const checkpoints *at, checkpoint_place where,
                               const char *words)
{
    pool *p = c->memory;
    finding *f = findings_add(p, &c->difference, KIND_WRONG_RESULT, words);
    where.name = where.name ? pool_format(p, "%s", where.name) : NULL;
    f->checkpoint = memcpy(pool_zeroed(p, 1, sizeof where), &where, sizeof where);
    if (at) {
        const char *path = path_resolve(p, text_string(&at->file));
        f->file = path ? path : pool_format(p, "%s", text_string(&at->file));
        f->line = at->line;
    }
    if (at == &c->port.shown)
        f->element.result_number = at->number;
    return f;
}

static bool pair_up(comparison *c, checkpoint_place where)
{
    pool *p = c->memory;
    const checkpoints *a = &c->original.shown, *b = &c->port.shown;
    const char *words = NULL;
    if (strcmp(name_of(a), name_of(b)) != 0)
        words = pool_format(
            p,
            "the port's checkpoint has another name: '%s', where the original's is '%s'\n"
            "Both must reach the same checkpoints in the same order.",
            name_of(b), name_of(a));
    else if (!checkpoints_have_one_type(a, b))
        words = pool_format(
            p,
            "the checkpoint '%s' has another type: %s in the port, and %s in the original\n"
            "The type is that of the pointer. Convert one side's values first.",
            name_of(a), checkpoints_type_name(b->type), checkpoints_type_name(a->type));
    else if (a->count != b->count)
        words = pool_format(
            p,
            "the checkpoint '%s' has another count: %lld in the port, and %lld in the original\n"
            "It counts elements, not bytes.",
            name_of(a), b->count, a->count);
    if (words)
        add_difference(c, b, where,
                       pool_format(p, "%s\nThis is occurrence %lld of the original's, at %s.",
                                   words, where.occurrence, place_of(p, a)));
    return !words;
}

static const compared_cells *cells_round(pool *p, const array_pair *pair, size_t index)
{
    compared_cells *cells = pool_zeroed(p, 1, sizeof *cells);
    cells->number_bytes = (uint32_t)pair->type.size_bytes;
    cells->is_real = pair->type.is_real;
    cells->is_signed = pair->type.is_signed;
    cells_take(cells, pair->want, pair->got, pair->count, index);
    for (size_t i = 0; i < cells->count; i++)
        cells->is_wrong[i] = !tolerance_matches(pair, cells->first + i, cells->first + i);
    return cells;
}

static void add_wrong_element(comparison *c, const array_pair *pair, checkpoint_place where)
{
    pool *p = c->memory;
    const checkpoints *a = &c->original.shown, *b = &c->port.shown;
    size_t index = (size_t)where.index, size = pair->type.size_bytes;
    text words = {0};
    text_printf(&words, "%s[%zu] should be %s, but is %s, at occurrence %lld of the checkpoint\n",
                where.name, index, difference_show(p, pair, pair->want, index),
                difference_show(p, pair, pair->got, index), where.occurrence);
    difference_describe(p, &words, where.name, pair, index, c->request->is_unfused);
    text_printf(&words, "The checkpoints are at %s and %s.", place_of(p, a), place_of(p, b));
    finding *f = add_difference(c, b, where, pool_keep(p, text_take(&words)));
    f->element =
        (wrong_element){b->number, pair->count * size, index * size, (uint32_t)size, 1, {0}};
    memcpy(f->element.value, b->elements.bytes + index * size, size);
    f->cells = cells_round(p, pair, index);
}

static void note_worst(comparison *c, const array_pair *pair, checkpoint_place where)
{
    for (size_t i = 0; i < pair->count; i++) {
        double want = array_value(pair, pair->want, i);
        double miss =
            fabs(array_value(pair, pair->got, i) - want) / fmax(fabs(want), pair->typical / 10);
        if (miss > c->worst && isfinite(miss)) {
            c->worst = miss;
            c->worst_place.length = 0;
            text_printf(&c->worst_place, "%s", where.name);
        }
    }
}

static bool elements_agree(comparison *c, checkpoint_place where)
{
    const checkpoints *a = &c->original.shown, *b = &c->port.shown;
    if (memcmp(a->elements.bytes, b->elements.bytes, a->elements.length) == 0)
        return true;
    double usual = a->type.size_bytes == sizeof(float) ? FLOAT_TOLERANCE : DOUBLE_TOLERANCE;
    bool is_default = c->request->tolerance < 0;
    array_pair pair = {a->type, (size_t)a->count, a->elements.bytes, b->elements.bytes,
                       .relative = is_default ? usual : c->request->tolerance};
    tolerance_prepare(&pair);
    size_t first = tolerance_first_wrong(&pair), doubted = first;
    if (first < pair.count && is_default && rounded_runs_reach(c->memory, &c->rounded, a)) {
        pair.up = c->rounded.up.shown.elements.bytes;
        pair.down = c->rounded.down.shown.elements.bytes;
        tolerance_prepare(&pair);
        first = tolerance_first_wrong(&pair);
    }
    where.index = (long long)first;
    if (first < pair.count)
        add_wrong_element(c, &pair, where);
    else if (!pair.up)
        note_worst(c, &pair, where);
    else if (!c->excused.length)
        text_printf(&c->excused,
                    "\n%s[%zu] is %.7g and not %.7g, at occurrence %lld. Rounding alone moves the "
                    "original's that far.",
                    where.name, doubted, array_value(&pair, pair.got, doubted),
                    array_value(&pair, pair.want, doubted), where.occurrence);
    return first == pair.count;
}

/* Returns whether the port is to run on to its end. */
static bool follow_checkpoints(void *state)
{
    comparison *c = state;
    checkpoints *a = &c->original.shown, *b = &c->port.shown;
    side_hand_over(&c->port);
    a->deadline = b->deadline = c->deadline;
    while (checkpoints_next(a) && checkpoints_read_elements(a) && checkpoints_next(b)) {
        checkpoint_place where = {name_of(a), count_occurrence(c, name_of(a)), -1};
        if (!pair_up(c, where))
            return false;
        if (a->count < 0 || !checkpoints_read_elements(b))
            break;
        if (!elements_agree(c, where))
            return false;
        c->agreed_count++;
        c->value_count += a->count;
        c->last_agreed.length = 0;
        text_printf(&c->last_agreed, "'%s', occurrence %lld", where.name, where.occurrence);
    }
    if (a->state == STREAM_ENDED && checkpoints_next(b)) {
        checkpoint_place where = {name_of(b), count_occurrence(c, name_of(b)), -1};
        add_difference(
            c, b, where,
            pool_format(
                c->memory, "the port has a checkpoint too many: occurrence %lld of '%s'\n%s",
                where.occurrence, where.name,
                a->number ? "The original had ended by then. Does a loop run too often?"
                          : "The original has no checkpoints at all. Give it the same ones."));
    }
    return b->state == STREAM_ENDED;
}

/* Returns why the comparison means nothing, or NULL. */
static const char *judge_programs(comparison *c, execution *ran)
{
    pool *p = c->memory;
    const checkpoints *a = &c->original.shown, *b = &c->port.shown;
    if (a->state == STREAM_GARBLED || b->state == STREAM_GARBLED)
        return pool_format(
            p, "the checkpoints of the %s are garbled. Only one thread may make them at a time.",
            a->state == STREAM_GARBLED ? "original" : "port");
    if (a->state == STREAM_OPEN && a->count < 0)
        return pool_format(p, "the checkpoint '%s' at %s has a count of %lld", name_of(a),
                           place_of(p, a), a->count);
    ran->process.timed_out |= b->state == STREAM_LATE;
    if (a->state == STREAM_OPEN)
        return NULL;
    process_result ended = side_wait(&c->original, c->deadline);
    if (ended.timed_out || a->state == STREAM_LATE)
        return "the original was still running when its time was up";
    if (ended.signal)
        return pool_format(p, "the original was ended by signal %d (%s). Mend it first.",
                           ended.signal, strsignal(ended.signal));
    return ended.status
               ? pool_format(p, "the original exited with status %d. Its arguments go after --.",
                             ended.status)
               : NULL;
}

static void add_early_end(comparison *c, int status)
{
    pool *p = c->memory;
    const checkpoints *a = &c->original.shown, *b = &c->port.shown;
    int known = list_find(&c->names, name_of(a));
    long long occurrence = b->number == a->number && known >= 0 ? c->occurrences[known]
                                                                : count_occurrence(c, name_of(a));
    add_difference(
        c, a, (checkpoint_place){name_of(a), occurrence, -1},
        pool_format(p, "the port %s before occurrence %lld of the checkpoint '%s'\n%s",
                    status ? pool_format(p, "exited with status %d", status) : "ended", occurrence,
                    name_of(a),
                    status ? "What it printed to stderr may say why."
                    : b->number
                        ? "Does a loop stop short, or is the checkpoint missing?"
                        : "It has no checkpoints at all. Give it the same ones as the original."));
}

static output_verdict compare_output(comparison *c)
{
    output_files files = {c->original.output_path, c->port.output_path,
                          .tolerance = c->request->tolerance};
    output_verdict v = output_compare(c->memory, &files);
    if (v.words && v.is_of_numbers && files.tolerance < 0) {
        files.is_last_word = true;
        if (rounded_runs_finish(c->memory, &c->rounded)) {
            files.up = c->rounded.up.output_path;
            files.down = c->rounded.down.output_path;
        }
        v = output_compare(c->memory, &files);
    }
    if (v.words)
        add_difference(
            c, NULL, (checkpoint_place){.index = v.is_of_numbers ? v.number_count : -1},
            pool_format(
                c->memory,
                "%s\nTo learn which thread is to blame, put a WARPUP_CHECKPOINT on the data "
                "behind it, in both programs.",
                v.words));
    return v;
}

static const char *describe_pass(comparison *c, const output_verdict *printed, bool has_findings)
{
    pool *p = c->memory;
    const char *points =
        pool_format(p, "%lld checkpoint%s of %lld value%s in all", c->agreed_count,
                    text_plural(c->agreed_count), c->value_count, text_plural(c->value_count));
    const char *numbers = printed->number_count
                              ? pool_format(p, "%lld printed number%s", printed->number_count,
                                            text_plural(printed->number_count))
                          : printed->word_count ? "the words printed"
                                                : "";
    return pool_format(p, "%s with the original: %s%s%s.%s%s",
                       has_findings ? "All the same, this run's results agree" : "The port agrees",
                       c->agreed_count ? points : "", c->agreed_count && *numbers ? ", and " : "",
                       numbers,
                       c->worst && !c->excused.length
                           ? pool_format(p, "\nThe largest difference is %.1g of a value, in '%s'.",
                                         c->worst, text_string(&c->worst_place))
                           : "",
                       text_string(&c->excused));
}

execution compare_repeat_port(pool *p, const setup *s, run_request how)
{
    side again = {0};
    execution e = {.trouble = side_open(p, &again, how.scratch, "again", SIDE_UNREAD)};
    unlink(pool_format(p, "%s/report", how.scratch));
    how.streams = &again.streams;
    how.environment = again.environment;
    how.attend = NULL;
    if (!e.trouble)
        e = execute(p, s, &how);
    side_close(&again);
    return e;
}

/* The port ran on for a while past the difference. The second run's findings end exactly there. */
static void find_writer(comparison *c, const setup *s, compare_result *result)
{
    finding *f = c->difference.items;
    run_request how = c->request->port;
    how.watched = &f->element;
    execution again = compare_repeat_port(c->memory, s, how);
    f->writer = execution_writer(c->memory, &again);
    if (f->writer.words && f->writer.kernel && f->writer.line) {
        f->file = f->writer.file;
        f->line = f->writer.line;
    } else if (!f->writer.words && f->element.word_count) {
        f->detail = pool_format(
            c->memory,
            "%s\nA second run did not give that value again, so its writer is not known. "
            "Does the port use the clock, or several host threads?",
            f->detail);
    }
    bool has_ended = again.report.ended;
    execution_free(has_ended ? &result->ran : &again);
    if (has_ended)
        result->ran = again;
    result->ran.process = (process_result){.is_stopped = true, .output = ""};
}

/* A port that a finding has cut short is not also blamed for what it never did. */
static bool is_cut_short(const execution *ran, const findings *found)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].kind != KIND_LEAK && (ran->process.status || ran->process.timed_out))
            return true;
    return false;
}

static void conclude(comparison *c, const setup *s, compare_result *result)
{
    pool *p = c->memory;
    execution *ran = &result->ran;
    if (c->difference.count && c->port.shown.is_simulated && !c->request->port.target->is_gpu)
        find_writer(c, s, result);
    result->found = execution_findings(p, ran);
    output_verdict printed = {0};
    int status = ran->process.status;
    bool is_judged = c->difference.count || is_cut_short(ran, &result->found);
    if (!is_judged && c->original.shown.state == STREAM_OPEN)
        add_early_end(c, status);
    else if (!is_judged && status)
        add_difference(
            c, NULL, (checkpoint_place){.index = -1},
            pool_format(p, "the port exited with status %d, and the original with 0", status));
    else if (!is_judged)
        printed = compare_output(c);

    if (c->difference.count)
        *findings_add(p, &result->found, KIND_WRONG_RESULT, "") = *c->difference.items;
    bool agrees = !is_judged && !c->difference.count;
    if (agrees && (c->agreed_count || printed.number_count || printed.word_count))
        result->agreement = describe_pass(c, &printed, result->found.count);
    else if (agrees && !result->found.count)
        result->refusal =
            "neither program has a checkpoint or prints anything, so there is nothing to compare";
    else if (c->agreed_count)
        result->agreement = pool_format(
            p, "Up to there, %lld checkpoint%s agreed. The last was %s.", c->agreed_count,
            text_plural(c->agreed_count), text_string(&c->last_agreed));
}

compare_result compare_programs(pool *p, const setup *s, const compare_request *request)
{
    run_request how = request->port;
    double now = process_clock_seconds();
    comparison *c = pool_zeroed(p, 1, sizeof *c);
    c->memory = p;
    c->request = request;
    c->deadline = how.limits.wall_seconds ? now + (double)how.limits.wall_seconds : 0;
    c->rounded = (rounded_runs){&request->original, how.scratch, path_folder(p, s->simulator),
                                .started_at = now};

    compare_result result = {.agreement = ""};
    const char *trouble = side_open(p, &c->original, how.scratch, "original", SIDE_SHOWN);
    trouble = trouble ? trouble : side_open(p, &c->port, how.scratch, "port", SIDE_SHOWN);
    result.refusal = trouble ? NULL : side_start(p, &c->original, &request->original);
    how.streams = &c->port.streams;
    how.environment = c->port.environment;
    how.attend = follow_checkpoints;
    how.attendant = c;
    result.ran = trouble || result.refusal ? (execution){.trouble = trouble} : execute(p, s, &how);
    if (!result.ran.trouble && !result.refusal)
        result.refusal = judge_programs(c, &result.ran);
    if (!result.ran.trouble && !result.refusal)
        conclude(c, s, &result);

    side_close(&c->original);
    side_close(&c->port);
    rounded_runs_close(&c->rounded);
    text_free(&c->last_agreed);
    text_free(&c->worst_place);
    text_free(&c->excused);
    return result;
}

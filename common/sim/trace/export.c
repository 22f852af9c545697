#include "sim/trace/export.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/escape.h"
#include "sim/trace/chain.h"
#include "sim/trace/names.h"

typedef struct {
    trace_log *log;
    text out;
    string_list sources;
    const source_file *latest_file; // With its index in those.
    size_t latest_source;
    size_t block_count, partial_count; // Of those that were written.
} exporter;

#define PUT(x, ...) text_printf(&(x)->out, __VA_ARGS__)

/* Every member is followed by a comma, and the last of those gives way to the bracket. */
static void close_with(exporter *x, char bracket)
{
    x->out.length -= x->out.bytes[x->out.length - 1] == ',';
    text_append(&x->out, (char[]){bracket, ','}, 2);
}

/* Most of a page is small numbers, for which printf is several times slower. */
static void put_number(exporter *x, const char *before, int64_t number)
{
    char digits[24], *first = digits + sizeof digits;
    uint64_t left = number < 0 ? -(uint64_t)number : (uint64_t)number;
    *--first = ',';
    do
        *--first = (char)('0' + left % 10);
    while (left /= 10);
    if (number < 0)
        *--first = '-';
    text_append(&x->out, before, strlen(before));
    text_append(&x->out, first, (size_t)(digits + sizeof digits - first));
}

static void put_string(exporter *x, const char *key, const char *value)
{
    if (key)
        PUT(x, "\"%s\":", key);
    escape_json(&x->out, value);
    PUT(x, ",");
}

static void put_bytes(exporter *x, const char *key, const uint8_t *bytes, size_t size_bytes)
{
    PUT(x, "\"%s\":\"", key);
    escape_base64(&x->out, bytes, size_bytes);
    PUT(x, "\",");
}

static void put_place(exporter *x, const char *key, place at)
{
    text_append(&x->out, key, strlen(key));
    if (!place_is_users(at)) {
        PUT(x, "null,");
        return;
    }
    if (at.file != x->latest_file)
        x->latest_source = list_add_once(&x->log->memory, &x->sources, at.file->path);
    x->latest_file = at.file;
    put_number(x, "[", (int64_t)x->latest_source);
    put_number(x, "", at.line);
    close_with(x, ']');
}

/* ---- Blocks ---- */

static void put_inputs(exporter *x, const char *key, const warp_story *s, const inputs *all)
{
    if (!all)
        return;
    PUT(x, "\"%s\":[%s", key, all->has_more ? "0," : "");
    for (const input *i = all->items; i < all->items + all->count; i++) {
        const trace_event *e = s->moments[i->moment].event;
        if (i->lanes == e->active)
            put_number(x, "", e->id);
        else
            PUT(x, "[%u,%u],", e->id, i->lanes);
    }
    close_with(x, ']');
}

static void put_addresses(exporter *x, const trace_event *e, unsigned lane_count)
{
    PUT(x, "\"%s\":[", e->has_offsets ? "offsets" : "stride");
    for (unsigned lane = 0; e->has_offsets && lane < lane_count; lane++)
        put_number(x, "", e->active & lane_bit[lane] ? event_offset(e, lane) : 0);
    if (!e->has_offsets)
        PUT(x, "%ld,%ld", e->first_offset, e->stride);
    close_with(x, ']');
    if (e->kind == EVENT_SHUFFLE)
        return;
    PUT(x, "\"buffer\":%u,%s", e->buffer, e->is_refused ? "\"refused\":true," : "");
    if (e->part_count > 1)
        PUT(x, "\"part\":[%u,%u],", e->part, e->part_count);
    if (e->kind == EVENT_STORE)
        return;
    PUT(x, "\"by\":[");
    for (unsigned lane = 0; lane < (e->has_writers ? lane_count : 1); lane++)
        put_number(x, "",
                   !e->has_writers || e->active & lane_bit[lane] ? event_writer(e, lane) : 0);
    close_with(x, ']');
}

static void put_moment(exporter *x, const warp_story *s, const moment *m)
{
    static const char *const kind_names[] = {"load",  "store",    "atomic", "shuffle",
                                             "value", "compared", "stop"};
    trace_event *e = m->event;
    unsigned lane_count = WARP_SIZE - (unsigned)__builtin_clz(e->active);
    size_t size_bytes = (size_t)lane_count * e->lane_bytes;
    FOR_EACH_LANE (lane, ~e->active) // They hold whatever was there.
        for (size_t at = 0; at < event_value_bytes(e); at += (size_t)WARP_SIZE * e->lane_bytes)
            memset(e->data + at + (size_t)lane * e->lane_bytes, 0, e->lane_bytes);
    put_number(x, "{\"id\":", e->id);
    put_number(x, "\"step\":", m->step);
    put_number(x, "\"lanes\":", e->active);
    put_number(x, "\"size\":", e->lane_bytes);
    put_string(x, "kind", kind_names[e->kind]);
    if (!e->is_refused)
        put_bytes(x, "values", e->data, size_bytes);
    if (!e->is_refused && e->kind == EVENT_ATOMIC)
        put_bytes(x, "old", e->data + (size_t)WARP_SIZE * e->lane_bytes, size_bytes);
    if (e->kind == EVENT_VALUE && e->op->kind == OP_SPECIAL)
        PUT(x, "\"special\":true,");
    if (e->kind <= EVENT_SHUFFLE)
        put_addresses(x, e, lane_count);
    put_inputs(x, "from", s, m->of_value);
    put_inputs(x, "via", s, m->of_address);
    close_with(x, '}');
}

static size_t kept_steps(const warp_story *s)
{
    size_t count = 0;
    for (size_t i = 0; i < s->step_count; i++)
        count += s->steps[i].is_kept;
    return count;
}

static void put_warp(exporter *x, const warp_story *s)
{
    PUT(x, "{\"index\":%u,\"stepCount\":%zu,\"steps\":[", s->index, s->step_count);
    for (const step *each = s->steps; each < s->steps + s->step_count; each++) {
        if (!each->is_kept)
            continue;
        put_number(x, "[", each - s->steps);
        put_place(x, "", each->at);
        put_number(x, "", each->active);
        put_number(x, "", each->until);
        put_number(x, "", each->barrier_count);
        close_with(x, ']');
    }
    close_with(x, ']');
    PUT(x, "\"events\":[");
    for (const moment *m = s->moments; m < s->moments + s->moment_count; m++)
        if (m->is_kept)
            put_moment(x, s, m);
    close_with(x, ']');
    close_with(x, '}');
}

static bool is_block_kept(const trace_block *b)
{
    for (size_t i = 0; b->warps && i < story_warp_count(b->grid); i++)
        if (kept_steps(&b->warps[i]))
            return true;
    return false;
}

static void put_block(exporter *x, const trace_block *b)
{
    bool is_partial = b->is_cut;
    PUT(x, "{\"id\":%u,\"grid\":%zu,\"position\":%lu,\"cut\":%s,\"warps\":[", b->first,
        b->grid->number, b->position, b->is_cut ? "true" : "false");
    for (const warp_story *s = b->warps; s < b->warps + story_warp_count(b->grid); s++) {
        is_partial |= !s->block || kept_steps(s) < s->step_count;
        if (kept_steps(s))
            put_warp(x, s);
    }
    close_with(x, ']');
    close_with(x, '}');
    x->block_count++;
    x->partial_count += is_partial;
    b->grid->is_kept = true;
    if (b->grid->work < x->log->work_count)
        x->log->work[b->grid->work].is_kept = true;
}

/* ---- Launches, copies and buffers ---- */

static void put_arguments(exporter *x, const trace_grid *grid)
{
    const ptx_function *source = grid->request.kernel->entry->source;
    const declaration *all = names_of_parameters(x->log, grid->request.kernel);
    PUT(x, "\"parameters\":[");
    for (size_t i = 0; all && i < source->parameter_count; i++) {
        uint64_t bits = names_argument(grid, i);
        trace_buffer *b = all[i].star_count ? names_pointee(x->log, bits) : NULL;
        PUT(x, "{");
        put_string(x, "name", all[i].name);
        if (b)
            PUT(x, "\"buffer\":%zu,\"offset\":%lu,", b->number, bits - b->record.address);
        else if (all[i].star_count)
            put_string(x, "value", names_of_value(bits, sizeof bits, 'p').words);
        else
            put_string(x, "value", names_of_argument(x->log, grid, i).words);
        close_with(x, '}');
        if (b)
            b->is_kept = true;
    }
    close_with(x, ']');
}

static void put_grid(exporter *x, const trace_grid *grid)
{
    const launch_request *r = &grid->request;
    PUT(x, "{\"id\":%zu,\"work\":%zu,\"first\":%u,\"last\":%u,", grid->number, grid->work,
        grid->first, grid->last);
    PUT(x, "\"blocks\":[%u,%u,%u],\"threads\":[%u,%u,%u],", r->grid[0], r->grid[1], r->grid[2],
        r->block[0], r->block[1], r->block[2]);
    put_string(x, "kernel", r->kernel->name);
    put_string(x, "title", describe_launch(r).words);
    put_place(x, "\"at\":", place_in_grid(r, NULL));
    put_arguments(x, grid);
    close_with(x, '}');
}

static void put_work(exporter *x, const trace_work *w)
{
    PUT(x, "{\"id\":%zu,\"number\":%lu,\"track\":%u,\"branch\":%s,\"after\":[",
        (size_t)(w - x->log->work), w->work.number, w->work.track,
        w->work.track >= STREAM_TRACKS ? "true" : "false");
    for (size_t i = 0; i < w->after_count; i++)
        PUT(x, "%lu,", w->after[i]);
    close_with(x, ']');
    PUT(x, "\"start\":%lu,\"end\":%lu,", w->start_ns, w->end_ns);
    put_string(x, "what", w->work.what ? w->work.what : "work");
    put_place(x, "\"at\":", host_stack_place(w->work.by));
    close_with(x, '}');
}

static void put_end(exporter *x, const char *key, move_end end)
{
    if (end.buffer)
        PUT(x, "\"%s\":[%zu,%lu],", key, end.buffer->number, end.offset);
    else if (end.offset)
        PUT(x, "\"%s\":[0,0],", key);
}

static void put_move(exporter *x, const trace_move *m)
{
    PUT(x, "{\"id\":%u,\"size\":%zu,", m->id, m->size_bytes);
    if (m->work < x->log->work_count)
        PUT(x, "\"work\":%zu,", m->work);
    put_end(x, "to", m->to);
    put_end(x, "from", m->from);
    if (m->data)
        put_bytes(x, "data", m->data, m->size_bytes);
    if (m->writers) {
        size_t count = MIN(m->writer_count, m->is_brief ? 1 : (size_t)EXPORTED_RUNS);
        size_t wanted = writer_map_run_at(m->writers, m->writer_count, m->wanted_offset);
        size_t first = MIN(wanted - MIN(wanted, count / 2), m->writer_count - count);
        PUT(x, "\"runs\":[");
        for (size_t i = first; i < first + count; i++)
            PUT(x, "[%zu,%u],", m->writers[i].offset, m->writers[i].writer);
        if (first + count < m->writer_count)
            PUT(x, "[%zu,%u],", m->writers[first + count].offset, FORGOTTEN_WRITER);
        close_with(x, ']');
    }
    close_with(x, '}');
}

static void put_buffer(exporter *x, trace_buffer *b)
{
    const layout *l = names_of_buffer(x->log, b);
    const char *space = b->owner                                 ? "shared"
                        : b->record.is_variable                  ? "variable"
                        : allocation_is_host_visible(&b->record) ? "host"
                                                                 : "global";
    PUT(x, "{\"id\":%zu,\"space\":\"%s\",\"size\":%zu,\"element\":%zu,\"row\":%zu,\"base\":%zu,",
        b->number, space, b->size_bytes, l->element.size_bytes, l->row_length, b->shared_offset);
    put_string(x, "name", l->name);
    put_string(x, "type", l->element.name);
    PUT(x, "\"fields\":[");
    for (const field *f = l->element.fields; f < l->element.fields + l->element.field_count; f++) {
        PUT(x, "{\"offset\":%zu,\"size\":%zu,\"kind\":\"%c\",", f->offset, f->size_bytes, f->kind);
        put_string(x, "name", f->name);
        close_with(x, '}');
    }
    close_with(x, ']');
    close_with(x, '}');
}

static void put_mark(exporter *x, const trace_mark *m)
{
    PUT(x, "{\"kind\":\"%s\",\"line\":%d,\"threads\":[", kinds[m->kind].name, m->at.line);
    for (size_t i = 0; i < m->deed_count; i++) {
        deed d = m->deeds[i];
        PUT(x, "{\"block\":%u,\"warp\":%u,\"lane\":%u,\"step\":%zu,\"event\":%u},",
            d.story->block->first, d.story->index, d.lane, m->steps[i],
            d.moment ? d.moment->event->id : 0);
    }
    close_with(x, ']');
    close_with(x, '}');
}

#define PUT_EACH(x, key, count, is_wanted, put) \
    do {                                        \
        PUT(x, "\"" key "\":[");                \
        for (size_t i = 0; i < (count); i++)    \
            if (is_wanted)                      \
                (put);                          \
        close_with(x, ']');                     \
    } while (0)

static bool is_grid_wanted(const trace_log *log, const trace_grid *grid)
{
    bool is_first = !grid->request.nesting.parent && grid->work < log->work_count;
    return grid->is_kept || (is_first && log->work[grid->work].is_kept);
}

/* Each list may add to what is kept of the later ones. */
static void put_run(exporter *x, const choice *c)
{
    trace_log *log = x->log;
    PUT(x, "{");
    put_string(x, "card", sim_settings.card.name);
    PUT_EACH(x, "marks", c->mark_count, true, put_mark(x, &c->marks[i]));
    PUT_EACH(x, "blocks", log->block_count, is_block_kept(log->blocks[i]),
             put_block(x, log->blocks[i]));
    PUT_EACH(x, "grids", log->grid_count, is_grid_wanted(log, log->grids[i]),
             put_grid(x, log->grids[i]));
    PUT_EACH(x, "moves", log->move_count, log->moves[i].is_kept, put_move(x, &log->moves[i]));
    PUT_EACH(x, "work", log->work_count, log->work[i].is_kept, put_work(x, &log->work[i]));
    PUT_EACH(x, "buffers", log->buffer_count, log->buffers[i]->is_kept,
             put_buffer(x, log->buffers[i]));
    if (c->wrong.buffer)
        PUT(x, "\"result\":{\"move\":%u,\"offset\":%ld,\"wrong\":%ld,\"single\":%s},",
            log->result.move, log->result.offset, c->wrong.offset,
            log->result.is_single ? "true" : "false");
    close_with(x, '}');
}

/* ---- The summary ---- */

static string_list what_is_left_out(const exporter *x, const choice *c)
{
    trace_log *log = x->log;
    pool *p = &log->memory;
    string_list all = {0};
    size_t work_count = 0;
    for (size_t i = 0; i < log->work_count; i++)
        work_count += log->work[i].is_kept;
    if (x->block_count < log->started_block_count)
        LIST_ADD(p, &all,
                 pool_format(p, "%zu of the %zu blocks that ran",
                             log->started_block_count - x->block_count, log->started_block_count));
    if (x->partial_count)
        LIST_ADD(p, &all,
                 pool_format(p, "some steps of %zu block%s", x->partial_count,
                             text_plural(x->partial_count)));
    if (c->is_chain_cut || log->has_forgotten)
        LIST_ADD(p, &all, "the more distant causes");
    if (work_count < log->work_count)
        LIST_ADD(p, &all,
                 pool_format(p, "%zu of %zu launches and copies", log->work_count - work_count,
                             log->work_count));
    if (log->ends_early)
        LIST_ADD(p, &all, "whatever followed the last launch shown");
    return all;
}

void export_trace(trace_log *log, const char *path)
{
    choice c = choice_begin(log);
    string_list chain = chain_tell(&c);
    choice_complete(&c);
    exporter run = {.log = log}, summary = {.log = log};
    put_run(&run, &c);
    string_list left_out = what_is_left_out(&run, &c);
    PUT(&summary, "{");
    PUT_EACH(&summary, "sources", run.sources.count, true,
             put_string(&summary, NULL, run.sources.items[i]));
    PUT_EACH(&summary, "chain", chain.count, true, put_string(&summary, NULL, chain.items[i]));
    PUT_EACH(&summary, "left_out", left_out.count, true,
             put_string(&summary, NULL, left_out.items[i]));
    close_with(&summary, '}');

    FILE *file = fopen(path, "we");
    if (file) {
        fprintf(file, "%.*s\n%.*s\n", (int)summary.out.length - 1, summary.out.bytes,
                (int)run.out.length - 1, run.out.bytes);
        fclose(file);
    }
    text_free(&run.out);
    text_free(&summary.out);
}

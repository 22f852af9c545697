#include "sim/checks/values/register_marks.h"

#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sim/checks/origins.h"

static size_t lane_bytes(slot s)
{
    return s.width ? s.width : 1;
}

/* After the marks comes a flag for each register: whether its marks mean anything. */
static uint8_t *flag_of(const frame_marks *m, slot s)
{
    return m->bytes + m->frame->function->register_bytes + s.offset / SLOT_ALIGNMENT;
}

const uint8_t *marks_of(const frame_marks *m, slot s, unsigned lane)
{
    return m->has_any && *flag_of(m, s) ? m->bytes + s.offset + lane * lane_bytes(s) : NULL;
}

uint8_t marks_summary(const frame_marks *m, slot s, unsigned lane)
{
    const uint8_t *marks = marks_of(m, s, lane);
    uint8_t highest = 0;
    for (size_t i = 0; marks && i < (s.width ? s.bytes : 1U); i++)
        highest = marks[i] > highest ? marks[i] : highest;
    return highest;
}

uint8_t *marks_to_set(frame_marks *m, slot s, unsigned lane)
{
    size_t register_bytes = m->frame->function->register_bytes,
           flag_count = register_bytes / SLOT_ALIGNMENT;
    if (!m->bytes)
        m->bytes = alloc_zeroed(register_bytes + flag_count, 1);
    if (!m->has_any)
        memset(m->bytes + register_bytes, 0, flag_count);
    m->has_any = m->frame->is_traced = true;
    if (!*flag_of(m, s))
        memset(m->bytes + s.offset, 0, WARP_SIZE * lane_bytes(s));
    *flag_of(m, s) = 1;
    return m->bytes + s.offset + lane * lane_bytes(s);
}

void marks_fill(frame_marks *m, slot s, unsigned lane, uint8_t mark)
{
    if (mark || marks_of(m, s, lane))
        memset(marks_to_set(m, s, lane), mark, lane_bytes(s));
}

void marks_clear_outputs(frame_marks *m, const op *o, lane_mask active)
{
    for (size_t i = 0; i < o->out_count && m->has_any; i++) {
        if (o->may_write_all || active == m->frame->present)
            *flag_of(m, op_outputs(o)[i]) = 0;
        FOR_EACH_LANE (lane, *flag_of(m, op_outputs(o)[i]) ? active : 0)
            marks_fill(m, op_outputs(o)[i], lane, 0);
    }
}

/* Copies an input with its undefined bytes set to all zeros or all ones. */
static void with_undefined_as(lanes *copy, const frame_marks *m, slot s, bool ones)
{
    const uint8_t *marks = marks_of(m, s, 0), *bytes = (const uint8_t *)frame_slot(m->frame, s);
    uint8_t *out = (uint8_t *)copy, fill = ones ? UINT8_MAX : 0;
    if (!marks) {
        memcpy(copy, bytes, s.width ? (size_t)WARP_SIZE * s.width : sizeof copy->mask);
        return;
    }
    copy->mask = 0;
    for (size_t i = 0; i < (size_t)WARP_SIZE * s.width; i++)
        out[i] = marks[i] ? fill : bytes[i];
    for (unsigned lane = 0; !s.width && lane < WARP_SIZE; lane++)
        lane_set(copy, 0, lane, marks[lane] ? ones : frame_get(m->frame, s, lane));
}

typedef uint8_t lane_marks[WARP_SIZE][8];

/* A byte that follows the input from all zeros to all ones is a copy of it; any other change is
 * a computation. */
static void mark_differences(const frame_marks *m, const op *o, size_t input, lane_mask active,
                             const lanes results[2], lane_marks out)
{
    FOR_EACH_LANE (lane, active) {
        uint64_t low = lane_get(&results[0], o->out[0].width, lane);
        uint64_t high = lane_get(&results[1], o->out[0].width, lane);
        uint8_t mark = low != high ? marks_summary(m, o->in[input], lane) : 0;
        for (size_t i = 0; mark && i < lane_bytes(o->out[0]); i++, low >>= 8, high >>= 8) {
            bool is_copy = (uint8_t)low == 0 && (uint8_t)high == UINT8_MAX;
            if ((uint8_t)low != (uint8_t)high && out[lane][i] < MARK_COMPUTED)
                out[lane][i] = is_copy ? mark : mark | MARK_COMPUTED;
        }
    }
}

/* Finds which output bytes depend on undefined ones by trying them: one rule serves every move,
 * mask, shift and select, and a select takes only from the operand that it chose. */
static void propagate_bits(const frame_marks *m, const op *o, unsigned undefined_inputs,
                           lane_mask active, lane_marks out)
{
    struct {
        lanes variants[OPCODE_MAX_INPUTS][2], results[2];
    } own;
    for (unsigned i = 0; i < o->in_count; i++)
        for (int ones = 0; ones < 2; ones++)
            with_undefined_as(&own.variants[i][ones], m, o->in[i], ones);
#define OFFSET_OF(member) (uint32_t)((uint8_t *)&own.member - (uint8_t *)&own)
    for (unsigned others = 0; others < (lane_count(undefined_inputs) > 1 ? 2U : 1U); others++)
        FOR_EACH_LANE (tried, undefined_inputs) {
            op_step variant = {.run = o->compute.run};
            for (unsigned i = 0; i < OPCODE_MAX_INPUTS; i++)
                variant.in[i] = OFFSET_OF(variants[i][others]);
            for (int ones = 0; ones < 2; ones++) {
                variant.in[tried] = OFFSET_OF(variants[tried][ones]);
                variant.out = OFFSET_OF(results[ones]);
                step_run_alone(variant, (uint8_t *)&own);
            }
            mark_differences(m, o, tried, active, own.results, out);
        }
#undef OFFSET_OF
}

void marks_propagate(frame_marks *m, const op *o, lane_mask active)
{
    unsigned undefined_inputs = 0;
    for (unsigned i = 0; i < o->in_count; i++)
        undefined_inputs |= (unsigned)*flag_of(m, o->in[i]) << i;
    if (!undefined_inputs) {
        marks_clear_outputs(m, o, active);
        return;
    }
    lane_marks out = {0};
    if (o->compute.flow == FLOW_BITS)
        propagate_bits(m, o, undefined_inputs, active, out);
    FOR_EACH_LANE (i, o->compute.flow == FLOW_MIXES ? undefined_inputs : 0)
        FOR_EACH_LANE (lane, active) {
            uint8_t mark = marks_summary(m, o->in[i], lane);
            if (mark)
                memset(out[lane], mark | MARK_COMPUTED, sizeof out[lane]);
        }
    marks_clear_outputs(m, o, active);
    static const uint8_t defined[8];
    FOR_EACH_LANE (lane, active)
        if (memcmp(out[lane], defined, sizeof defined) != 0)
            memcpy(marks_to_set(m, o->out[0], lane), out[lane], lane_bytes(o->out[0]));
}

static void rearrange_marks(const frame_marks *m, const op *o, uint8_t *out)
{
    const matrix_step *step = o->matrix;
    size_t in_bytes = (size_t)WARP_SIZE * step->in[0].width, unit_bytes = step->order->unit_bytes;
    for (size_t i = 0; i < (size_t)o->out_count * WARP_SIZE * step->out[0].width; i++) {
        size_t source = step->order->sources[i / unit_bytes] + i % unit_bytes;
        const uint8_t *marks = marks_of(m, step->in[source / in_bytes], 0);
        out[i] = marks ? marks[source % in_bytes] : 0;
    }
}

static uint8_t mark_of_line(const frame_marks *m, const slot *tiles, size_t count, size_t line)
{
    uint8_t mark = 0;
    for (unsigned i = 0; i < 4 * count; i++)
        mark = MAX(mark, marks_summary(m, tiles[i / 4], 4 * (unsigned)line + i % 4));
    return mark;
}

/* Where an element of a sum is, among the bytes of its registers taken end to end. */
static size_t place_in_sum(ptx_type type, size_t tile, size_t element)
{
    size_t bytes = ptx_type_bytes(type), lane = element / 2;
    return type == TYPE_F16 ? (tile * 2 * WARP_SIZE + element) * bytes
                            : ((2 * tile + element % 2) * WARP_SIZE + lane) * bytes;
}

/* An element of the result depends on one row, one column and one element of the sum. */
static void multiply_marks(const frame_marks *m, const op *o, uint8_t *out)
{
    const matrix_product *p = &o->matrix->product;
    size_t depth = p->depth_tiles, rows = p->row_tiles;
    const slot *a = o->matrix->in, *b = a + rows * depth, *c = b + p->column_tiles * depth;
    size_t register_bytes = (size_t)WARP_SIZE * c->width;
    for (size_t tile = 0; tile < rows * p->column_tiles; tile++)
        for (size_t i = 0; i < (size_t)TILE_LINES * TILE_LINES; i++) {
            size_t at = place_in_sum(p->sum, tile, i);
            const uint8_t *carried = marks_of(m, c[at / register_bytes], 0);
            uint8_t mark = carried ? carried[at % register_bytes] : 0;
            mark = mark ? mark : mark_of_line(m, a + tile % rows * depth, depth, i / TILE_LINES);
            mark = mark ? mark : mark_of_line(m, b + tile / rows * depth, depth, i % TILE_LINES);
            memset(out + at, mark ? mark | MARK_COMPUTED : 0, ptx_type_bytes(p->sum));
        }
}

void marks_propagate_matrix(frame_marks *m, const op *o)
{
    const matrix_step *step = o->matrix;
    bool has_any = false;
    for (size_t i = 0; i < o->in_count && step->kind != MATRIX_ADDRESSES; i++)
        has_any |= *flag_of(m, step->in[i]);
    uint8_t out[MATRIX_MAX_OUTPUTS * sizeof(lanes)];
    if (has_any) {
        memset(out, 0, sizeof out);
        (step->kind == MATRIX_REARRANGE ? rearrange_marks : multiply_marks)(m, o, out);
    }
    marks_clear_outputs(m, o, ALL_LANES);
    size_t size_bytes = (size_t)WARP_SIZE * step->out[0].width;
    for (size_t i = 0; has_any && i < o->out_count; i++) {
        const uint8_t *own = out + i * size_bytes;
        if (*own || memcmp(own, own + 1, size_bytes - 1) != 0)
            memcpy(marks_to_set(m, step->out[i], 0), own, size_bytes);
    }
}

/* Runs texture fetches, and finds the addresses of surface accesses. Lanes are taken an object at a
 * time: nearly always all of them. Observers see each texel of a fetch as a load. */
#include <string.h>

#include "sim/exec/executor.h"
#include "sim/exec/placing.h"
#include "sim/texture/detail.h"
#include "sim/texture/filter.h"

/* The lanes of one op that name the same object. */
typedef struct {
    warp *warp;
    frame *frame;
    const op *op;
    lane_mask active;
    const texture *texture;
    allocation *memory;
    size_t start; // Of the texels, in that.
} request;

static void refuse(const request *r, fault_kind kind, unsigned lane, uint64_t address,
                   launch_outcome outcome)
{
    raise_fault((fault){kind, r->warp, r->frame, r->op, lane, address,
                        .size_bytes = r->texture ? texel_bytes(r->texture->image.format) : 0},
                outcome);
}

static void lack(const request *r, const char *what)
{
    raise_fault(
        (fault){FAULT_UNSUPPORTED, r->warp, r->frame, r->op, lane_first(r->active), .words = what},
        OUTCOME_UNSUPPORTED);
}

static const lanes *input(const request *r, size_t index)
{
    return frame_slot(r->frame, r->op->in[index]);
}

/* To a card's textures, 1D and 2D images are layered ones with one row or one layer. */
static bool shape_suits(image_shape has, const texture_details *wants)
{
    static const uint8_t for_textures[] = {0, 1, 1, 2, 3, 1, 4, 4},
                         for_surfaces[] = {0, 1, 2, 3, 1, 2, 2, 2};
    const uint8_t *family = wants->action >= SURFACE_LOAD ? for_surfaces : for_textures;
    return family[has] == family[wants->shape];
}

/* A card hands over the bits. Those of a 32-bit channel may be meant as another type. */
static bool type_suits(texel_format format, const texture_details *wants)
{
    return wants->action > TEXTURE_GATHER || format.channel_bytes == 4 ||
           wants->gives_floats != format_is_integer(format);
}

/* Returns whether the op can be carried out. If not, a card mostly gives zeros and goes on. */
static bool find_texels(request *r, uint64_t handle)
{
    const launch_request *launched = &r->warp->block->launch->request;
    const texture_details *wants = &r->op->texture;
    const texture *t = r->texture = texture_find(launched->textures, handle);
    unsigned lane = lane_first(r->active);
    if (!t || t->destroyed_by || t->is_surface != (wants->action >= SURFACE_LOAD))
        refuse(r, FAULT_TEXTURE_HANDLE, lane, handle,
               t || !handle ? OUTCOME_COMPLETE : OUTCOME_ILLEGAL_ADDRESS);
    if (!t)
        return false;
    if (!shape_suits(t->image.shape, wants)) {
        refuse(r, FAULT_TEXTURE_SHAPE, lane, handle, OUTCOME_COMPLETE);
        return false;
    }
    if (!type_suits(t->image.format, wants))
        refuse(r, FAULT_TEXEL_TYPE, lane, handle, OUTCOME_COMPLETE);
    r->memory = heap_find(launched->heap, t->image.address);
    if (!r->memory || !r->memory->is_live) {
        refuse(r, FAULT_ADDRESS, lane, t->image.address, OUTCOME_ILLEGAL_ADDRESS);
        return false;
    }
    r->start = t->image.address - r->memory->address;
    return true;
}

static int64_t clamped(int64_t value, int64_t last)
{
    return value < 0 ? 0 : value > last ? last : value;
}

/* Returns 0 if the access is to be left out. */
static uint64_t surface_address(const request *r, unsigned lane)
{
    const texture_details *wants = &r->op->texture;
    const image *im = &r->texture->image;
    int64_t step = wants->size_bytes, x = (int32_t)input(r, 1)->u32[lane],
            y = (int32_t)input(r, 2)->u32[lane], rest = (int64_t)input(r, 3)->u64[lane];
    int64_t z = wants->shape == SHAPE_3D ? (int32_t)rest : (int64_t)((uint64_t)rest >> 32);
    int64_t last_x = ((im->levels->size[0] * (int64_t)texel_bytes(im->format)) & -step) - step;
    const int64_t near[] = {clamped(x, last_x), clamped(y, im->levels->size[1] - 1),
                            clamped(z, im->levels->size[2] - 1)};
    if (x & (step - 1)) {
        refuse(r, FAULT_SURFACE_ALIGNMENT, lane, input(r, 0)->u64[lane], OUTCOME_MISALIGNED);
        return 0;
    }
    bool is_inside = near[0] == x && near[1] == y && near[2] == z;
    if (last_x >= 0 && (is_inside || wants->boundary == cudaBoundaryModeClamp))
        return im->address + row_start(im->levels, near[1], near[2]) + (size_t)near[0];
    if (wants->boundary == cudaBoundaryModeTrap)
        refuse(r, FAULT_TEXEL_RANGE, lane, input(r, 0)->u64[lane], OUTCOME_ILLEGAL_ADDRESS);
    return 0;
}

static void estimate_levels(const request *r, lanes *out)
{
    const texture *t = r->texture;
    if (t->sampler.maxAnisotropy > 1)
        lack(r, "anisotropic filtering");
    if (t->image.shape >= SHAPE_CUBE && t->image.level_count > 1)
        lack(r, "gradients on a mipmapped cubemap");
    FOR_EACH_LANE (lane, r->active) {
        float by[2][3];
        for (size_t i = 0; i < 6; i++)
            memcpy(&by[i % 2][i / 2], (const float *)&input(r, 1 + i / 2)->u64[lane] + i % 2,
                   sizeof(float));
        out->f32[lane] = detail_from_gradients(t, by[0], by[1]);
    }
}

/* Past the ends a card gives zeros, which a program may count on if it asked for a border. */
static void find_element(const request *r, unsigned lane, tap_set *taps)
{
    const texture *t = r->texture;
    uint32_t index = input(r, 1)->u32[lane];
    taps->count = index < t->image.levels->size[0];
    taps->of[0] = (tap){index * texel_bytes(t->image.format), WHOLE, true};
    if (!taps->count && t->address_modes[0] != cudaAddressModeBorder)
        refuse(r, FAULT_TEXEL_RANGE, lane, input(r, 0)->u64[lane], OUTCOME_COMPLETE);
}

static void find_taps(const request *r, unsigned lane, tap_set *taps)
{
    const op *o = r->op;
    if (o->texture.shape == SHAPE_BUFFER) {
        find_element(r, lane, taps);
        return;
    }
    float_bits rest = {input(r, 3)->u64[lane]};
    fetch_point p = {{input(r, 1)->f32[lane], input(r, 2)->f32[lane], rest.f32},
                     (uint32_t)(rest.bits >> 32),
                     o->in_count > 4 ? detail_of_level(r->texture, input(r, 4)->f32[lane]) : 0};
    if (o->texture.action == TEXTURE_GATHER)
        taps_of_gather(r->texture, &p, taps);
    else if (!taps_of_fetch(r->texture, &p, taps))
        lack(r, "linear filtering between mipmap levels of integers");
}

/* A description of linear memory may claim more than was allocated. */
static void drop_overruns(const request *r, unsigned lane, tap_set *taps)
{
    size_t room = r->memory->memory.size_bytes - r->start;
    for (tap *each = taps->of; each < taps->of + taps->count; each++) {
        if (each->offset == TAP_BORDER ||
            each->offset + texel_bytes(r->texture->image.format) <= room)
            continue;
        if (each->weight)
            refuse(r, FAULT_ADDRESS, lane, r->texture->image.address + each->offset,
                   OUTCOME_COMPLETE);
        each->offset = TAP_BORDER;
    }
}

/* The load that observers are told of for a tap. It writes the registers that the texel reaches. */
static op load_for(const request *r, unsigned index)
{
    texel_format format = r->texture->image.format;
    bool gathers = r->op->texture.action == TEXTURE_GATHER;
    op load = *r->op;
    load.kind = OP_LOAD;
    load.out[0] = r->op->out[gathers ? index : 0];
    load.memory = (memory_details){
        .space = SPACE_GLOBAL,
        .element_bytes = (uint8_t)format.channel_bytes,
        .element_count = (uint8_t)(gathers ? 1 : format.channel_count),
        .is_fetch = true,
        .is_converted = (r->texture->blends && !gathers) ||
                        (!format_is_integer(format) && format.channel_bytes < 4),
    };
    return load;
}

static void show_observers(const request *r, const tap_set *taps, unsigned index)
{
    op load = load_for(r, index);
    memory_access a = {r->warp, r->frame, &load, .space = SPACE_GLOBAL, .is_first = !index};
    a.allocation = r->memory;
    a.memory = &r->memory->memory;
    a.size_bytes = access_bytes(&load);
    size_t start = r->start + (size_t)r->op->texture.channel * load.memory.element_bytes;
    FOR_EACH_LANE (lane, r->active) {
        const tap *own = &taps[lane].of[index];
        if (index >= taps[lane].count || own->offset == TAP_BORDER || !own->weight)
            continue;
        a.offset[lane] = start + own->offset;
        a.active |= lane_bit[lane];
    }
    if (!a.active)
        return;
    find_runs(&a);
    NOTIFY(observers_of(r->warp), before_access, &a);
    NOTIFY(observers_of(r->warp), after_access, &a);
}

static inline uint32_t read_channel(const request *r, const tap *from, unsigned channel)
{
    size_t size_bytes = r->texture->image.format.channel_bytes;
    if (from->offset == TAP_BORDER)
        return r->texture->border[channel];
    const uint8_t *bytes = r->memory->memory.bytes + r->start + from->offset + channel * size_bytes;
    uint32_t word;
    if (size_bytes < 4)
        return size_bytes == 1 ? bytes[0] : bytes[0] | (uint32_t)bytes[1] << 8;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint32_t result_of(const request *r, const tap_set *taps, unsigned channel)
{
    texel_format format = r->texture->image.format;
    uint32_t bits[MAX_TAPS];
    for (unsigned i = 0; i < taps->count; i++)
        bits[i] = read_channel(r, &taps->of[i], channel);
    if (taps->count > 1)
        return channel_blend(format, channel, taps, bits);
    return !taps->count                ? 0
           : format.channel_bytes == 4 ? bits[0]
                                       : channel_value(format, channel, bits[0]);
}

/* Each goes through the filter by itself. */
static uint32_t gathered_from(const request *r, const tap *from)
{
    texel_format format = r->texture->image.format;
    unsigned channel = r->op->texture.channel;
    uint32_t bits[QUAD_TAPS] = {read_channel(r, from, channel)};
    return format_is_integer(format)
               ? channel_value(format, channel, bits[0])
               : channel_blend(format, channel, &(tap_set){QUAD_TAPS, {*from}}, bits);
}

static void fetch(const request *r, lanes out[4])
{
    texel_format format = r->texture->image.format;
    unsigned gathered = r->op->texture.channel, most_taps = 0;
    bool gathers = r->op->texture.action == TEXTURE_GATHER;
    if (gathered >= format.channel_count)
        return;
    tap_set taps[WARP_SIZE];
    FOR_EACH_LANE (lane, r->active) {
        find_taps(r, lane, &taps[lane]);
        if (r->memory->kind != ALLOCATION_ARRAY)
            drop_overruns(r, lane, &taps[lane]);
        most_taps = taps[lane].count > most_taps ? taps[lane].count : most_taps;
    }
    for (unsigned i = 0; i < most_taps; i++)
        show_observers(r, taps, i);
    for (unsigned i = 0; i < (gathers ? QUAD_TAPS : format.channel_count); i++)
        FOR_EACH_LANE (lane, r->active)
            out[i].u32[lane] =
                gathers ? gathered_from(r, &taps[lane].of[i]) : result_of(r, &taps[lane], i);
}

static void serve(const request *r, lanes out[4])
{
    if (r->op->texture.action <= TEXTURE_GATHER) {
        fetch(r, out);
    } else if (r->op->texture.action == TEXTURE_GRADIENT) {
        estimate_levels(r, out);
    } else {
        FOR_EACH_LANE (lane, r->active)
            out->u64[lane] = surface_address(r, lane);
    }
}

void texture_run(warp *w, frame *f, const op *o, lane_mask active)
{
    const lanes *handles = frame_slot(f, o->in[0]);
    lanes results[4]; // An output may be an input too.
    for (size_t i = 0; i < o->out_count; i++)
        lanes_fill(&results[i], o->out[i].width, 0);
    for (lane_mask left = active; left;) {
        uint64_t handle = handles->u64[lane_first(left)];
        lane_mask same = 0;
        FOR_ALL_LANES (lane)
            same |= handles->u64[lane] == handle ? lane_bit[lane] : 0;
        request r = {w, f, o, .active = same & left};
        left &= ~same;
        if (find_texels(&r, handle))
            serve(&r, results);
    }
    for (size_t i = 0; i < o->out_count; i++)
        lanes_blend(frame_slot(f, o->out[i]), &results[i], o->out[i].width, active);
}

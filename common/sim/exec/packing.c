#include "sim/exec/packing.h"

/* The sizes are constants wherever these two are inlined, so that their loops are vectorised. */
static inline __attribute__((always_inline)) void
pack_sized(const frame *f, const op *o, void *packed, int size_bytes, int count)
{
    const lanes *from[4];
    for (int i = 0; i < count; i++)
        from[i] = frame_slot(f, o->in[1 + i]);
    FOR_ALL_LANES (lane)
        for (int i = 0, at = lane * count; i < count; i++, at++) {
            if (size_bytes == 8)
                ((uint64_t *)packed)[at] = from[i]->u64[lane];
            else if (size_bytes == 4)
                ((uint32_t *)packed)[at] = from[i]->u32[lane];
            else if (size_bytes == 2)
                ((uint16_t *)packed)[at] = (uint16_t)from[i]->u32[lane];
            else
                ((uint8_t *)packed)[at] = (uint8_t)from[i]->u32[lane];
        }
}

static inline __attribute__((always_inline)) void unpack_sized(const frame *f, const op *o,
                                                               lane_mask active, const void *packed,
                                                               int size_bytes, int count)
{
    lanes made[4];
    uint32_t sign =
        o->memory.type & TYPES_SIGNED && size_bytes < 4 ? 0x80U << 8 * (size_bytes - 1) % 32 : 0;
    FOR_ALL_LANES (lane)
        for (int i = 0, at = lane * count; i < count; i++, at++) {
            if (size_bytes == 8)
                made[i].u64[lane] = ((const uint64_t *)packed)[at];
            else if (size_bytes == 4)
                made[i].u32[lane] = ((const uint32_t *)packed)[at];
            else if (size_bytes == 2)
                made[i].u32[lane] = (((const uint16_t *)packed)[at] ^ sign) - sign;
            else
                made[i].u32[lane] = (((const uint8_t *)packed)[at] ^ sign) - sign;
        }
    for (int i = 0; i < count; i++)
        lanes_blend(frame_slot(f, o->out[i]), &made[i], size_bytes == 8 ? 8 : 4, active);
}

// clang-format off
#define FOR_EACH_SHAPE(X) X(1, 1) X(1, 2) X(1, 4) X(2, 1) X(2, 2) X(2, 4) X(4, 2) X(4, 4) X(8, 2)
#define IS_SHAPE(size, count) o->memory.element_bytes == (size) && o->memory.element_count == (count)
#define PACK(size, count) if (IS_SHAPE(size, count)) pack_sized(f, o, packed, size, count);
#define UNPACK(size, count) if (IS_SHAPE(size, count)) unpack_sized(f, o, active, packed, size, count);
// clang-format on

void pack(const frame *f, const op *o, uint8_t *packed)
{
    FOR_EACH_SHAPE(PACK)
}

void unpack(const frame *f, const op *o, lane_mask active, const uint8_t *packed)
{
    FOR_EACH_SHAPE(UNPACK)
}

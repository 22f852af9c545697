#include "sim/libraries/operand.h"

#include <string.h>

/* Nearer than this, a card would not notice an overrun. */
enum { UNNOTICED_BYTES = 1 << 20 };

operand operand_vector(const char *name, const void *pointer, cudaDataType type, int64_t count,
                       int64_t step)
{
    if (!element_bytes(type))
        api_unsupported(text_format("%s for the cudaDataType %d", api_name(), type));
    return (operand){name,           .address = (uintptr_t)pointer,
                     .type = type,   .rows = count,
                     .columns = 1,   .row_step = step,
                     .is_read = true};
}

static bool stop_device(cudaError_t error)
{
    gpu->error = error;
    return false;
}

static bool check_owner(const operand *x, uint64_t address, const allocation *a)
{
    const char *call = api_name();
    if (address < NULL_END) {
        finding_note(
            api_report(KIND_NULL_POINTER, "%s was given a null pointer for %s", call, x->name),
            "Allocate it with cudaMalloc first.");
    } else if (!a) {
        finding *f = api_report(KIND_HOST_POINTER, "%s was given a pointer to host memory for %s",
                                call, x->name);
        host_block block;
        if (f && host_heap_find(address, &block))
            note_host_block(f, &block);
        finding_note(f, "%s",
                     x->advice ? x->advice
                               : "The call runs a kernel, so its arrays must be on the device: use "
                                 "cudaMalloc, and copy the data across.");
    } else if (!a->is_live) {
        note_lifetime(api_report(KIND_USE_AFTER_FREE,
                                 "%s was given %s for %s, which was already freed", call,
                                 describe_buffer(a).words, x->name),
                      a);
    } else if (address & (element_bytes(x->type) - 1)) {
        note_buffer(api_report(KIND_MISALIGNED,
                               "%s was given an address for %s that is no multiple of %zu, the "
                               "size of its elements",
                               call, x->name, element_bytes(x->type)),
                    a);
        return stop_device(cudaErrorMisalignedAddress);
    } else {
        return true;
    }
    return stop_device(cudaErrorIllegalAddress);
}

static void note_shape(finding *f, const operand *x)
{
    size_t size = element_bytes(x->type);
    if (x->is_matrix)
        finding_note(f,
                     "%s is taken to have %ld rows and %ld columns, of %zu-byte elements. cuBLAS "
                     "is column-major: element (i, j) is %s[i + j * %ld].",
                     x->name, x->rows, x->columns, size, x->name, x->column_step);
    else if (x->rows > 1)
        finding_note(f,
                     "%s is taken to have %ld elements of %zu bytes, with a step of %ld. The call "
                     "counts elements, where cudaMalloc and cudaMemcpy count bytes.",
                     x->name, x->rows, size, x->row_step);
}

static bool check_room(const operand *x, uint64_t address, allocation *a)
{
    double last = (double)(x->rows - 1) * fabs((double)x->row_step) +
                  (double)(x->columns - 1) * (double)x->column_step;
    double start = (double)(int64_t)(address - a->address),
           needed = (last + 1) * (double)element_bytes(x->type);
    double excess = fmax(-start, start + needed - (double)a->memory.size_bytes);
    if (excess <= 0)
        return true;
    finding *f =
        api_report(KIND_OUT_OF_BOUNDS, "%s needs %.0f bytes for %s, ", api_name(), needed, x->name);
    if (start != 0)
        finding_say(f, "from byte %.0f, ", start);
    finding_say(f, "but %s has only %zu", describe_buffer(a).words, a->memory.size_bytes);
    note_buffer(finding_about(TOPIC_DEVICE_MEMORY, f), a);
    note_shape(f, x);
    if (x->is_written) // So that what reads the result is not blamed as well.
        region_define(&a->memory, 0, a->memory.size_bytes);
    return excess > UNNOTICED_BYTES ? stop_device(cudaErrorIllegalAddress) : false;
}

/* An operand's bytes, as runs of adjacent elements. The offsets are from its first element. */
typedef struct {
    int64_t count, step_bytes;
    size_t size_bytes;
} runs;

static runs runs_of(const operand *x)
{
    int64_t size = (int64_t)element_bytes(x->type);
    if (x->row_step != 1)
        return (runs){x->rows, x->row_step * size, (size_t)size};
    if (x->column_step == x->rows)
        return (runs){1, 0, (size_t)(x->rows * x->columns * size)};
    return (runs){x->columns, x->column_step * size, (size_t)(x->rows * size)};
}

static void report_undefined(const operand *x, const allocation *a, int64_t offset)
{
    if (findings_exist(KIND_RACE, a->serial) || findings_exist(KIND_MISSING_SYNC, a->serial))
        return;
    int64_t index = offset / (int64_t)element_bytes(x->type);
    phrase element = x->is_matrix
                         ? phrase_of("(%ld, %ld)", index % x->column_step, index / x->column_step)
                         : phrase_of("%ld", x->row_step ? index / x->row_step : 0);
    finding *f =
        api_report(KIND_UNINITIALIZED, "%s read element %s of %s, in %s, which nothing had written",
                   api_name(), element.words, x->name, describe_buffer(a).words);
    note_buffer(f, a);
    note_shape(f, x);
    finding_note(f, "cudaMalloc does not clear memory. %s",
                 x->is_written ? "The call uses what its output held: set that first, or pass a "
                                 "beta of 0 if it takes one."
                               : "Copy the data in, or set it with cudaMemset, first.");
    finding_set_subject(f, a->serial);
}

static void check_defined(const operand *x, const allocation *a)
{
    runs all = runs_of(x);
    for (int64_t run = 0; run < all.count; run++) {
        const uint8_t *marks = x->marks + run * all.step_bytes;
        if (marks[0] == MARK_DEFINED && memcmp(marks, marks + 1, all.size_bytes - 1) == 0)
            continue;
        while (*marks == MARK_DEFINED)
            marks++;
        report_undefined(x, a, marks - x->marks);
        return;
    }
}

static bool open_at(operand *x, uint64_t address)
{
    allocation *a = heap_nearest(gpu->heap, address);
    if (!check_owner(x, address, a) || !check_room(x, address, a))
        return false;
    size_t first = address - a->address;
    if (x->row_step < 0)
        first += (size_t)((1 - x->rows) * x->row_step) * element_bytes(x->type);
    x->bytes = a->memory.bytes + first;
    x->first_address = a->address + first;
    x->marks = a->memory.marks ? a->memory.marks + first : NULL;
    if (x->is_written && x->is_moved)
        region_doubt(&a->memory, address - a->address);
    runs all = runs_of(x);
    for (int64_t run = 0; run < all.count; run++)
        order_touch(gpu->order, a, first + (size_t)(run * all.step_bytes), all.size_bytes,
                    x->is_written ? TOUCH_WRITE : TOUCH_READ);
    if (x->is_read && !x->is_moved && x->marks)
        check_defined(x, a);
    return true;
}

bool operand_open(operand *x, int64_t member)
{
    x->bytes = x->marks = NULL;
    if (!x->name || !(x->is_read || x->is_written) || x->rows <= 0 || x->columns <= 0)
        return true;
    if (!x->is_table)
        return open_at(x, x->address + (uint64_t)(member * x->batch_step) * element_bytes(x->type));
    phrase name = phrase_of("the table of pointers to %s", x->name);
    operand entry = operand_vector(name.words, NULL, CUDA_R_64I, 1, 1);
    entry.advice = "The table must be on the device too: fill one on the host with the device "
                   "pointers, and copy it across.";
    return open_at(&entry, x->address + (uint64_t)member * sizeof(void *)) &&
           open_at(x, *(const uint64_t *)entry.bytes);
}

void operand_define(const operand *x)
{
    runs all = runs_of(x);
    for (int64_t run = 0; x->marks && x->is_written && !x->is_moved && run < all.count; run++)
        memset(x->marks + run * all.step_bytes, MARK_DEFINED, all.size_bytes);
}

void operand_close(const operand *x)
{
    runs all = runs_of(x);
    for (int64_t run = 0; x->bytes && x->is_written && run < all.count; run++) {
        int64_t offset = run * all.step_bytes;
        call_write done = {x->first_address + (uint64_t)offset,
                           0,
                           all.size_bytes,
                           x->bytes + offset,
                           api_name(),
                           api_caller(),
                           .is_computed = true};
        NOTIFY(&gpu->observers, call_wrote, &done);
    }
}

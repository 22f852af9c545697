#include "sim/exec/loader.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "sim/exec/executor.h"
#include "sim/exec/steps.h"

static void allocate_variable(heap *h, module *m, size_t index)
{
    const ptx_variable *v = &m->ptx.variables[index];
    allocation_kind kind = v->is_managed ? ALLOCATION_MANAGED : ALLOCATION_VARIABLE;
    allocation *a =
        v->is_extern ? NULL : heap_allocate(h, kind, v->size_bytes ? v->size_bytes : 1, NULL);
    if (!a) {
        snprintf(m->ptx.error, PTX_ERROR_BYTES,
                 v->is_extern ? "no file that warpup-nvcc compiled defines the variable %.80s"
                              : "no room for the variable %.100s",
                 v->name);
        return;
    }
    a->is_variable = true;
    a->name = source_readable_name(v->name);
    // Variables start as zeros, so there is nothing to track.
    pages_release(a->memory.marks, a->memory.size_bytes);
    a->memory.marks = NULL;
    m->addresses[index] = a->address;
}

static uint64_t symbol_address(const module *m, ptx_unit unit, const char *name)
{
    ptx_term symbol = ptx_module_symbol(&m->ptx, unit, name);
    if (symbol.kind == TERM_MODULE_VARIABLE)
        return m->addresses[symbol.index];
    return symbol.kind == TERM_FUNCTION ? module_function_address(m, symbol.index) : 0;
}

static void initialise(const module *m, const ptx_variable *v, allocation *a)
{
    if (v->initial_bytes)
        region_write(&a->memory, 0, v->initial, v->initial_bytes);
    for (size_t i = 0; i < v->relocation_count; i++) {
        const ptx_relocation *r = &v->relocations[i];
        uint64_t bits = (symbol_address(m, v->unit, r->symbol) + (uint64_t)r->addend) >> r->shift;
        region_write(&a->memory, r->offset, &bits, r->size_bytes);
    }
}

module *module_load(heap *h, const module_source *units, size_t unit_count, unsigned number)
{
    module *m = alloc_zeroed(1, sizeof *m);
    if (!module_open(m, units, unit_count, number))
        return m;
    for (size_t i = 0; i < m->ptx.variable_count; i++)
        if (m->ptx.variables[i].space != SPACE_SHARED)
            allocate_variable(h, m, i);
    for (size_t i = 0; i < m->ptx.variable_count; i++)
        if (m->addresses[i])
            initialise(m, &m->ptx.variables[i], heap_find(h, m->addresses[i]));
    return m;
}

void module_reset(const heap *h, const module *m)
{
    for (size_t i = 0; i < m->ptx.variable_count; i++) {
        allocation *a = heap_find(h, m->addresses[i]);
        if (!a || a->kind != ALLOCATION_VARIABLE)
            continue;
        // New pages, since clearing a vast array would make the host pay for all of it.
        pages_release(a->memory.bytes, a->memory.size_bytes);
        a->memory.bytes = pages_require(a->memory.size_bytes);
        initialise(m, &m->ptx.variables[i], a);
    }
}

__attribute__((format(printf, 2, 3))) static void refuse_build(kernel *k, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!k->build_error.length)
        text_vprintf(&k->build_error, format, arguments);
    va_end(arguments);
}

static void reach(kernel *k, module *m, size_t index, bool *is_reached)
{
    const ptx_function *source = &m->ptx.functions[index];
    if (is_reached[index])
        return;
    is_reached[index] = true;
    if (!source->body) {
        char *name = source_readable_name(source->name);
        k->launches_kernels |= text_starts_with(name, "__cudaCDP2");
        if (!builtin_named(source->name) && !m->lacks_units)
            refuse_build(
                k,
                "it calls the device function %s, which is not defined in "
                "its file. Move the definition into a header, or link its file with -rdc=true",
                name);
        free(name);
        return;
    }
    function *f = module_function(m, index);
    steps_prepare(f);
    k->stack_bytes += f->stack_bytes;
    k->habits |= f->habits;
    k->writes_anywhere |= f->writes_anywhere;
    if (f->frame_bytes > CARD_LOCAL_BYTES)
        refuse_build(k,
                     "each thread needs %zu bytes for local arrays, and may have %d. "
                     "Allocate them with cudaMalloc",
                     f->frame_bytes, CARD_LOCAL_BYTES);
    for (size_t i = 0; i < f->callee_count; i++)
        if (!m->ptx.functions[f->callees[i]].is_kernel) // That one is launched, not called.
            reach(k, m, f->callees[i], is_reached);
    for (size_t i = 0; f->calls_by_pointer && i < m->ptx.function_count; i++)
        if (m->ptx.functions[i].body && !m->ptx.functions[i].is_kernel)
            reach(k, m, i, is_reached);
}

static void place_shared_arrays(kernel *k, const module *m, const function *f)
{
    for (size_t i = 0; i < f->shared_count; i++) {
        const shared_array *array = &m->shared[f->shared[i]];
        byte_range *placed = &k->shared[f->shared[i]];
        if (array->is_reserved)
            k->reserved_shared_bytes = array->size_bytes;
        if (array->is_dynamic || array->is_reserved || placed->size_bytes)
            continue;
        size_t offset = (k->static_shared_bytes + array->alignment - 1) & ~(array->alignment - 1);
        *placed = (byte_range){offset, array->size_bytes};
        k->static_shared_bytes = offset + array->size_bytes;
    }
}

/* With PTX alone the assembler never runs, so its limits are enforced here. */
static void check_limits(kernel *k, const module *m)
{
    for (size_t i = 0; i < m->ptx.variable_count; i++)
        if (m->ptx.variables[i].space == SPACE_CONST)
            k->constant_bytes += m->ptx.variables[i].size_bytes;
    if (k->constant_bytes > CARD_CONSTANT_BYTES)
        refuse_build(k,
                     "its file has %zu bytes of __constant__ data, and may have %d. "
                     "Make the large arrays __device__",
                     k->constant_bytes, CARD_CONSTANT_BYTES);
    if (k->static_shared_bytes > CARD_SHARED_BYTES)
        refuse_build(k,
                     "its __shared__ arrays take %zu bytes, and may take %d. Size "
                     "them for one block's part of the data",
                     k->static_shared_bytes, CARD_SHARED_BYTES);
    if (k->entry->source->parameter_bytes > CARD_ARGUMENT_BYTES)
        refuse_build(k, "its arguments take %zu bytes, and may take %d. Pass a pointer",
                     k->entry->source->parameter_bytes, CARD_ARGUMENT_BYTES);
}

kernel *kernel_prepare(module *m, size_t index)
{
    kernel *k = alloc_zeroed(1, sizeof *k);
    bool *is_reached = alloc_zeroed(m->ptx.function_count, sizeof *is_reached);
    k->entry = module_function(m, index);
    k->name = source_readable_name(k->entry->source->name);
    reach(k, m, index, is_reached);
    k->shared_count = m->shared_count;
    k->shared = alloc_zeroed(k->shared_count, sizeof *k->shared);
    for (size_t i = 0; i < m->ptx.function_count; i++)
        if (is_reached[i] && m->functions[i])
            place_shared_arrays(k, m, m->functions[i]);
    k->declared_shared_bytes = k->static_shared_bytes;
    k->static_shared_bytes = (k->static_shared_bytes + 15) & ~(size_t)15;
    check_limits(k, m);
    free(is_reached);
    return k;
}

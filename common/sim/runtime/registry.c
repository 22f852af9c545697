#include "sim/runtime/registry.h"

#include <string.h>

#include "base/alloc.h"
#include "base/text.h"
#include "sim/exec/card.h"
#include "sim/runtime/stand_ins.h"

/* What nvcc hands to __cudaRegisterFatBinary. */
typedef struct {
    uint32_t magic, version;
    const uint8_t *image;
} wrapper;

typedef struct {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t entries_bytes;
} image_header;

typedef struct {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t payload_bytes;
    uint32_t compressed_bytes;
} entry_header;

enum { ENTRY_PTX = 1 };

struct binary {
    const wrapper *wrapper;
    module *loaded;
};

typedef struct {
    const void *symbol;
    struct binary *binary;
    const char *mangled;
} registered_variable;

static registered_kernel **kernels;
static size_t kernel_count;
static registered_variable *variables;
static size_t variable_count;

static module *load(const wrapper *w)
{
    image_header image;
    entry_header entry;
    memcpy(&image, w->image, sizeof image);
    const uint8_t *at = w->image + image.header_bytes, *end = at + image.entries_bytes;
    for (; at < end; at += entry.header_bytes + entry.payload_bytes) {
        memcpy(&entry, at, sizeof entry);
        const char *source = (const char *)at + entry.header_bytes;
        if (entry.kind == ENTRY_PTX && !entry.compressed_bytes)
            return module_load(source, strnlen(source, entry.payload_bytes));
    }
    api_unsupported(
        "a way to run machine code or compressed PTX: compile with -code=compute_75 --no-compress");
}

static module *module_of(struct binary *b)
{
    if (!b->loaded)
        b->loaded = load(b->wrapper);
    if (b->loaded->ptx.error[0])
        api_unsupported(text_format("a reading for this file's PTX (%s)", b->loaded->ptx.error));
    return b->loaded;
}

static allocation *variable_in(struct binary *b, const char *mangled)
{
    const module *m = module_of(b);
    int index = ptx_module_variable(&m->ptx, mangled, strlen(mangled));
    return index < 0 ? NULL : heap_find(m->addresses[index]);
}

cudaError_t registry_kernel(const void *stub, registered_kernel **found)
{
    size_t i = 0;
    while (i < kernel_count && kernels[i]->stub != stub)
        i++;
    registered_kernel *k = i < kernel_count ? kernels[i] : NULL;
    if (k && !k->prepared) {
        module *m = module_of(k->binary);
        int index = ptx_module_function(&m->ptx, k->mangled, strlen(k->mangled));
        if (index >= 0 && m->ptx.functions[index].body)
            k->prepared = kernel_prepare(m, (size_t)index);
    }
    if (!k || !k->prepared) {
        api_bad_argument(cudaErrorInvalidDeviceFunction, TOPIC_LAUNCH,
                         "something that is not a __global__ function");
        return cudaErrorInvalidDeviceFunction;
    }
    *found = k;
    return cudaSuccess;
}

size_t registry_dynamic_shared_limit(const registered_kernel *k)
{
    size_t static_bytes = k->prepared->static_shared_bytes;
    if (k->dynamic_shared_limit)
        return k->dynamic_shared_limit;
    return static_bytes < CARD_SHARED_BYTES ? CARD_SHARED_BYTES - static_bytes : 0;
}

allocation *registry_variable(const void *symbol)
{
    for (size_t i = 0; i < variable_count; i++)
        if (variables[i].symbol == symbol)
            return variable_in(variables[i].binary, variables[i].mangled);
    return NULL;
}

/* nvcc passes more arguments to most of these; they are of no use here, and harmless to leave. */

EXPORTED struct binary *__cudaRegisterFatBinary(const wrapper *w)
{
    struct binary *b = alloc_zeroed(1, sizeof *b);
    b->wrapper = w;
    return b;
}

EXPORTED void __cudaRegisterFatBinaryEnd(void)
{
}

EXPORTED void __cudaUnregisterFatBinary(void)
{
}

EXPORTED char __cudaInitModule(void)
{
    return 1;
}

EXPORTED void __cudaRegisterFunction(struct binary *b, const void *stub, const char *mangled)
{
    API_CALL();
    registered_kernel *k = alloc_zeroed(1, sizeof *k);
    *k = (registered_kernel){.stub = stub, .binary = b, .mangled = mangled};
    *ARRAY_PUSH(kernels, kernel_count) = k;
}

EXPORTED void __cudaRegisterVar(struct binary *b, const void *symbol, const char *mangled,
                                const char *name, int is_extern, size_t size_bytes)
{
    (void)name;
    API_CALL();
    *ARRAY_PUSH(variables, variable_count) = (registered_variable){symbol, b, mangled};
    if (!is_extern)
        stand_ins_watch(symbol, size_bytes, mangled);
}

EXPORTED void __cudaRegisterManagedVar(struct binary *b, void **host_pointer, const char *mangled)
{
    API_CALL();
    const allocation *a = variable_in(b, mangled);
    if (!a)
        return;
    *host_pointer = (void *)(uintptr_t)a->address;
    *ARRAY_PUSH(variables, variable_count) = (registered_variable){*host_pointer, b, mangled};
}

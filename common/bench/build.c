/* Builds a benchmark's program, and a shared object for each of its versions. */
#include "bench/plan.h"

#include <string.h>

#include "base/files.h"
#include "compile/cache.h"

/* One thing to link, and where the outcome goes. */
typedef struct {
    bench_plan *owner;
    planned_row *version; // NULL for the owner's own two products.
    const char *symbol;   // The one that a shared object exports; NULL for the program.
    const char **path;    // Gets the file, once it is built.
    string_list sources;
} product;

typedef struct {
    const char *source;
    string_list command;
} unit;

typedef struct {
    pool *memory;
    const setup *site;
    const backend *target;
    product *products;
    size_t product_count;
    unit *units; // Each is here once, however many products it goes into.
    size_t unit_count;
    string_list unit_keys;
} builder;

static bool needs_rdc(const product *made)
{
    return made->version && made->version->spec->needs_rdc;
}

static void add_architecture(const builder *b, string_list *command)
{
    pool *p = b->memory;
    if (b->target->is_gpu)
        LIST_ADD(p, command, pool_format(p, "-arch=%s", b->target->architecture));
    else
        LIST_ADD(p, command, "-arch=compute_75", "-code=compute_75", "--no-compress");
}

/* Each function has a section of its own, so that the linker can drop the entries of other
 * versions, along with their calls to what this version does not define. */
static string_list compile_command(const builder *b, const product *made, const char *source)
{
    pool *p = b->memory;
    const setup *s = b->site;
    string_list command = {0};
    if (text_ends_with(source, ".c")) {
        LIST_ADD(p, &command, "gcc", "-std=gnu11", "-D_GNU_SOURCE", "-O3", "-ffp-contract=off",
                 "-gdwarf-4", "-fPIC", "-ffunction-sections", "-fdata-sections",
                 "-Werror=implicit-function-declaration", "-isystem", s->cuda_include);
    } else {
        LIST_ADD(p, &command, s->nvcc, "-O3", "-lineinfo", "-DNVTX_DISABLE", "-Xcompiler",
                 "-fPIC,-ffunction-sections,-fdata-sections");
        add_architecture(b, &command);
        if (needs_rdc(made))
            LIST_ADD(p, &command, "-rdc=true");
    }
    // A solution may be borrowed from another lesson, whose headers it then needs.
    const char *home = pool_format(p, "%s/lessons/%s", s->root, path_name(path_folder(p, source)));
    if (folder_exists(home))
        LIST_ADD(p, &command, "-I", home);
    // Only the lesson's headers are seen, so that a shared source is compiled once for all lessons.
    if (path_is_inside(source, s->common))
        LIST_ADD(p, &command, "-I", pool_format(p, "%s/include", s->common), "-I", s->common);
    else
        list_add_all(p, &command, lesson_flags(p, s, made->owner->spec->parent).items);
    return command;
}

static void add_product(builder *b, product made)
{
    pool *p = b->memory;
    *POOL_PUSH(p, b->products, b->product_count) = made;
    for (size_t i = 0; i < made.sources.count; i++) {
        const char *source = made.sources.items[i];
        const char *key = pool_format(p, "%d%s", needs_rdc(&made), source);
        if (list_add_once(p, &b->unit_keys, key) == b->unit_count)
            *POOL_PUSH(p, b->units, b->unit_count) =
                (unit){source, compile_command(b, &made, source)};
    }
}

static void plan_benchmark(builder *b, bench_plan *l)
{
    pool *p = b->memory;
    const char *folder = l->spec->parent->folder;
    const char *file = pool_format(p, "%s/harness/%s", folder, l->spec->file);
    product program = {l, .path = &l->program};
    product preparer = {l, .symbol = "bench_prepare", .path = &l->library};
    const char *original = pool_format(p, "%s/original.c", folder);
    LIST_ADD(p, &program.sources, file_exists(original) ? original : NULL);
    for (size_t i = 0; i < l->spec->links.count; i++)
        LIST_ADD(p, &program.sources, lesson_link(p, b->site, l->spec->links.items[i]));
    LIST_ADD(p, &preparer.sources, file);
    add_product(b, program);
    add_product(b, preparer);
    for (planned_row *c = l->rows; c < l->rows + l->row_count; c++) {
        product version = {l, c, pool_format(p, "bench_entry_%s", c->spec->entry),
                           .path = &c->library};
        LIST_ADD(p, &version.sources, file);
        list_add_all(p, &version.sources, c->sources.items);
        if (!c->result.reason)
            add_product(b, version);
    }
}

static step link_objects(const builder *b, const product *made, const string_list *objects)
{
    pool *p = b->memory;
    const setup *s = b->site;
    string_list command = {0};
    LIST_ADD(p, &command, "g++");
    list_add_all(p, &command, s->link_flags.items);
    list_add_all(p, &command, objects->items);
    if (made->symbol) {
        // This script hides all but one symbol.
        const char *exports = pool_format(p, "%s/exports/%s", s->cache, made->symbol);
        const char *script = pool_format(p, "{ global: %s; local: *; };\n", made->symbol);
        if (!file_exists(exports) && !file_replace(exports, script, strlen(script)))
            return (step){STEP_BROKEN, .log = setup_cache_trouble(p, s)};
        LIST_ADD(p, &command, "-shared", "-Wl,--gc-sections", "-Xlinker", "--version-script",
                 "-Xlinker", exports);
    } else {
        LIST_ADD(p, &command, "-rdynamic", "-Wl,--whole-archive",
                 pool_format(p, "%s/lib/libwarpup-bench.a", s->build), "-Wl,--no-whole-archive");
    }
    if (needs_rdc(made))
        LIST_ADD(p, &command, "-L", s->cuda_lib, "-lcudadevrt");
    if (made->version && made->version->spec->library)
        LIST_ADD(p, &command, "-l", made->version->spec->library, "-Xlinker", "-rpath", "-Xlinker",
                 s->cuda_lib);
    const char *simulator_folder = path_folder(p, s->simulator);
    if (b->target->is_gpu)
        LIST_ADD(p, &command, "-L", s->cuda_lib, "-lcudart_static", "-lrt");
    else
        LIST_ADD(p, &command, "-Wl,--no-as-needed", "-L", simulator_folder, "-lwarpup-sim",
                 "-Xlinker", "-rpath", "-Xlinker", simulator_folder);
    LIST_ADD(p, &command, "-ldl", "-pthread", "-lm");
    return cache_link(p, s, &command, true);
}

static step build(const builder *b, const product *made)
{
    pool *p = b->memory;
    string_list objects = {0};
    for (size_t i = 0; i < made->sources.count; i++) {
        const char *source = made->sources.items[i];
        string_list command = compile_command(b, made, source);
        step compiled = cache_compile(p, b->site, &command, source);
        if (compiled.status != STEP_DONE)
            return compiled;
        LIST_ADD(p, &objects, compiled.product);
    }
    if (needs_rdc(made)) {
        string_list command = {0};
        LIST_ADD(p, &command, b->site->nvcc, "-dlink", "-Xcompiler", "-fPIC", "-L",
                 b->site->cuda_lib);
        add_architecture(b, &command);
        list_add_all(p, &command, objects.items);
        step linked = cache_link(p, b->site, &command, true);
        if (linked.status != STEP_DONE)
            return linked;
        LIST_ADD(p, &objects, linked.product);
    }
    return link_objects(b, made, &objects);
}

static void compile_one(void *shared, size_t index)
{
    const builder *b = shared;
    // Later lessons use Thrust and CUB, and the longest compiles should not be the last to start.
    const unit *u = &b->units[b->unit_count - 1 - index];
    cache_compile(b->memory, b->site, &u->command, u->source);
}

static void link_one(void *shared, size_t index)
{
    const builder *b = shared;
    build(b, &b->products[index]);
}

void bench_build_all(pool *p, const setup *s, const backend *target, bench_plan *plans,
                     size_t count)
{
    builder b = {p, s, .target = target};
    for (size_t i = 0; i < count; i++)
        plan_benchmark(&b, &plans[i]);
    cache_warm("Compiling", b.unit_count, compile_one, &b);
    cache_warm("Linking", b.product_count, link_one, &b);

    for (size_t i = 0; i < b.product_count; i++) {
        const product *made = &b.products[i];
        if (made->owner->trouble)
            continue;
        step built = build(&b, made);
        const char *trouble = pool_format(p, "it does not build\n%s", built.log);
        if (built.status == STEP_DONE)
            *made->path = built.product;
        else if (made->version)
            version_clear(&made->version->result, OUTCOME_FAILED, trouble);
        else
            made->owner->trouble = trouble;
    }
}

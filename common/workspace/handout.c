#include <regex.h>
#include <string.h>

#include "base/files.h"
#include "workspace/init.h"

/* A block or a span of code, which may hold `table[i](x)`; or else ![words](target#part), with or
 * without the mark. */
#define LINK_PATTERN "```(`{0,2}[^`])*```|`[^`]*`|!?\\[([^][]*)]\\(([^)# ]*)[^)]*\\)"
enum { LINK_WHOLE, LINK_WORDS = 2, LINK_TARGET, LINK_PART_COUNT };

typedef struct {
    writer *out;
    pool *memory;
    const char *source; // A copy of the course with pristine starters and no litter.
    string_list files;  // What to hand out, from its top.
    regex_t link;
} handout;

static const char *source_path(const handout *h, const char *path)
{
    return pool_format(h->memory, "%s/%s", h->source, path);
}

static void choose_file(handout *h, const char *path)
{
    if (file_exists(source_path(h, path)))
        list_add_once(h->memory, &h->files, path);
}

static void choose_all(handout *h, const char *path)
{
    choose_file(h, path);
    string_list names = folder_list(h->memory, source_path(h, path));
    for (size_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], "harness") != 0 && strcmp(names.items[i], "lesson.ini") != 0 &&
            !text_ends_with(names.items[i], ".variants"))
            choose_all(h, pool_format(h->memory, "%s/%s", path, names.items[i]));
}

/* Finds the next link in `page`, from `*at` on, to another file of the course. Returns that file's
 * path from the top, and moves `*at` past the link. */
static const char *next_link(handout *h, const char *page, const char **at, const char *parts[])
{
    pool *p = h->memory;
    for (regmatch_t found[LINK_PART_COUNT]; !regexec(&h->link, *at, LINK_PART_COUNT, found, 0);) {
        for (int i = 0; i < LINK_PART_COUNT; i++)
            parts[i] = found[i].rm_so < 0 ? ""
                                          : pool_format(p, "%.*s", found[i].rm_eo - found[i].rm_so,
                                                        *at + found[i].rm_so);
        *at += found[LINK_WHOLE].rm_eo;
        const char *target = parts[LINK_TARGET];
        if (*target && *target != '/' && !strchr(target, ':'))
            return path_tidy(p, pool_format(p, "%s/../%s", page, target)) + 1;
    }
    return NULL;
}

/* A lesson brings the manual's pages that it names. Those bring only their pictures, or the whole
 * manual would follow. */
static void choose_linked(handout *h, const char *page)
{
    const char *at = writer_read_source(h->out, source_path(h, page), NULL);
    for (const char *target, *parts[LINK_PART_COUNT]; (target = next_link(h, page, &at, parts));)
        if (path_is_inside(target, "docs") &&
            (!path_is_inside(page, "docs") || text_ends_with(target, ".svg")))
            choose_file(h, target);
}

/* Whether `own` is the page as it was handed out with other lessons: each link whole, or its words.
 */
static bool differs_only_in_links(handout *h, const char *page, const char *own)
{
    const char *at = writer_read_source(h->out, source_path(h, page), NULL), *rest = at;
    for (const char *parts[LINK_PART_COUNT]; next_link(h, page, &at, parts); rest = at) {
        size_t before = (size_t)(at - rest) - strlen(parts[LINK_WHOLE]);
        if (strncmp(own, rest, before) != 0)
            return false;
        own += before;
        const char *form =
            parts[text_starts_with(own, parts[LINK_WHOLE]) ? LINK_WHOLE : LINK_WORDS];
        if (!text_starts_with(own, form))
            return false;
        own += strlen(form);
    }
    return strcmp(own, rest) == 0;
}

static void add_page(handout *h, const char *page)
{
    const char *at = writer_read_source(h->out, source_path(h, page), NULL), *rest = at, *kept = "";
    for (const char *target, *parts[LINK_PART_COUNT]; (target = next_link(h, page, &at, parts));) {
        bool leads_somewhere = false;
        for (size_t i = 0; i < h->files.count; i++)
            leads_somewhere |= path_is_within(h->files.items[i], target);
        if (leads_somewhere)
            continue;
        int before = (int)(at - rest) - (int)strlen(parts[LINK_WHOLE]);
        kept = pool_format(h->memory, "%s%.*s%s", kept, before, rest, parts[LINK_WORDS]);
        rest = at;
    }
    kept = pool_format(h->memory, "%s%s", kept, rest);
    const char *own = writer_read(h->out, page, NULL);
    bool is_untouched = own && differs_only_in_links(h, page, own);
    (is_untouched ? writer_update : writer_add)(h->out, page, kept, strlen(kept));
}

void handout_add(writer *out, const char *source, const exercise_list *exercises)
{
    static const char *const for_all[] = {"LICENSE",
                                          ".clangd",
                                          "common/include",
                                          "common/primitives",
                                          "docs/commands.md",
                                          "docs/checking.md",
                                          "docs/your-own-program.md",
                                          "docs/findings.md",
                                          "docs/simulator.md",
                                          "docs/races.md",
                                          "docs/streams.md",
                                          "docs/unset-data.md",
                                          "docs/compare.md",
                                          NULL};
    handout h = {out, out->memory, .source = source};
    regcomp(&h.link, LINK_PATTERN, REG_EXTENDED);
    for (const char *const *path = for_all; *path; path++)
        choose_all(&h, *path);
    for (size_t i = 0; i < exercises->count; i++) {
        const lesson *l = exercises->items[i]->parent;
        choose_all(&h, pool_format(h.memory, "lessons/%s", l->name));
        choose_all(&h, pool_format(h.memory, "solutions/%s", l->name));
    }
    for (size_t i = 0; i < h.files.count; i++)
        if (text_ends_with(h.files.items[i], ".md"))
            choose_linked(&h, h.files.items[i]);
    for (const char **path = h.files.items; path && *path; path++)
        if (text_ends_with(*path, ".md"))
            add_page(&h, *path);
        else
            writer_copy(out, *path, source_path(&h, *path));
    regfree(&h.link);
}

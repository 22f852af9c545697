#include "cli/diff.h"

#include <stdint.h>
#include <string.h>

#include "base/text.h"
#include "check/terminal.h"

enum { CONTEXT_LINES = 3 };

typedef struct {
    char mark; // ' ', '-' or '+'.
    const char *line;
    size_t from_index, to_index; // How many lines of each text come before it.
} edit;

typedef struct {
    edit *items;
    size_t count;
} edit_list;

string_list diff_lines(pool *p, const char *contents)
{
    string_list lines = {0};
    if (text_starts_with(contents, "\xef\xbb\xbf"))
        contents += 3;
    while (*contents) {
        size_t length = strcspn(contents, "\n");
        bool has_return = length && contents[length - 1] == '\r';
        LIST_ADD(p, &lines, pool_format(p, "%.*s", (int)(length - has_return), contents));
        contents += length + (contents[length] ? 1 : 0);
    }
    return lines;
}

/* Keeps a longest common subsequence. common[i][k] is its length for from[i...] and to[k...]. */
static edit_list find_edits(pool *p, const string_list *from, const string_list *to)
{
    uint16_t(*common)[to->count + 1] = pool_zeroed(p, from->count + 1, sizeof *common);
    for (size_t i = from->count; i-- > 0;)
        for (size_t k = to->count; k-- > 0;) {
            uint16_t skipping =
                common[i + 1][k] > common[i][k + 1] ? common[i + 1][k] : common[i][k + 1];
            common[i][k] =
                strcmp(from->items[i], to->items[k]) ? skipping : common[i + 1][k + 1] + 1;
        }

    edit_list edits = {0};
    for (size_t i = 0, k = 0; i < from->count || k < to->count;) {
        edit *e = POOL_PUSH(p, edits.items, edits.count);
        if (i < from->count && k < to->count && strcmp(from->items[i], to->items[k]) == 0)
            *e = (edit){' ', from->items[i], i, k};
        else if (i < from->count && (k == to->count || common[i + 1][k] >= common[i][k + 1]))
            *e = (edit){'-', from->items[i], i, k};
        else
            *e = (edit){'+', to->items[k], i, k};
        i += e->mark != '+';
        k += e->mark != '-';
    }
    return edits;
}

static bool is_near_change(const edit_list *edits, size_t at)
{
    for (size_t i = at > CONTEXT_LINES ? at - CONTEXT_LINES : 0;
         i <= at + CONTEXT_LINES && i < edits->count; i++)
        if (edits->items[i].mark != ' ')
            return true;
    return false;
}

static void print_hunk(FILE *out, const edit *first, const edit *end)
{
    size_t from_count = 0, to_count = 0;
    for (const edit *e = first; e < end; e++) {
        from_count += e->mark != '+';
        to_count += e->mark != '-';
    }
    terminal_print(out, STYLE_DIM, "@@ -%zu,%zu +%zu,%zu @@\n",
                   first->from_index + (from_count > 0), from_count,
                   first->to_index + (to_count > 0), to_count);
    for (const edit *e = first; e < end; e++)
        terminal_print(out,
                       e->mark == '+'   ? STYLE_GOOD
                       : e->mark == '-' ? STYLE_BAD
                                        : STYLE_PLAIN,
                       "%c%s\n", e->mark, e->line);
}

bool diff_print(pool *p, FILE *out, const diff_side *from, const diff_side *to)
{
    edit_list edits = find_edits(p, &from->lines, &to->lines);
    bool differ = false;
    for (size_t at = 0; at < edits.count; at++) {
        size_t first = at;
        while (at < edits.count && is_near_change(&edits, at))
            at++;
        if (at == first)
            continue;
        if (!differ)
            terminal_print(out, STYLE_BOLD, "--- %s\n+++ %s\n", from->name, to->name);
        differ = true;
        print_hunk(out, edits.items + first, edits.items + at);
    }
    return differ;
}

#include "sim/trace/declarations.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/c_token.h"
#include "base/files.h"
#include "sim/report/settings.h"

enum { SOURCE_LIMIT_BYTES = 4 << 20, MOST_FILES = 64, MOST_FIELDS = 64, MOST_DEPTH = 8 };

/* ---- Tokens ---- */

static void read_file(pool *p, string_list *tokens, string_list *seen, const char *path);

static void include(pool *p, string_list *tokens, string_list *seen, const char *from,
                    const char *name)
{
    string_list folders = {0};
    LIST_ADD(p, &folders, path_folder(p, from));
    list_add_all(p, &folders, pool_split(p, sim_settings.foreign_paths, ":").items);
    for (size_t i = 0; i < 2 * folders.count; i++) {
        const char *path =
            pool_format(p, "%s/%s%s", folders.items[i / 2], i % 2 ? "include/" : "", name);
        if (file_exists(path)) {
            read_file(p, tokens, seen, path);
            return;
        }
    }
}

/* `#define TILE 32` is taken for `TILE = 32;`. */
static void read_directive(pool *p, string_list *tokens, string_list *seen, const char *path,
                           const char *line)
{
    string_list words = pool_split(p, line, "# \t\r()");
    if (words.count >= 2 && strcmp(words.items[0], "include") == 0 && *words.items[1] == '"')
        include(p, tokens, seen, path, pool_replace(p, words.items[1], "\"", ""));
    else if (words.count >= 3 && strcmp(words.items[0], "define") == 0)
        LIST_ADD(p, tokens, words.items[1], "=", words.items[2],
                 words.count == 3 || *words.items[3] == '/' ? ";" : "?", ";");
}

static void read_file(pool *p, string_list *tokens, string_list *seen, const char *path)
{
    if (seen->count == MOST_FILES || list_find(seen, path) >= 0)
        return;
    LIST_ADD(p, seen, path);
    const char *at = file_read(p, path, SOURCE_LIMIT_BYTES, NULL);
    if (at && text_starts_with(at, "\xef\xbb\xbf")) // A byte-order mark.
        at += 3;
    for (const char *end; at && *(at += strspn(at, " \t\r\n")); at = end) {
        if ((end = c_past_comment(at)) > at)
            continue;
        end = *at == '#' ? strchrnul(at, '\n') : c_past_token(at);
        const char *word = pool_format(p, "%.*s", (int)(end - at), at);
        if (*at == '#')
            read_directive(p, tokens, seen, path, word);
        else if (!strchr("\"'", end[-1]))
            LIST_ADD(p, tokens, word);
    }
}

string_list declarations_read(pool *p, const char *path)
{
    string_list tokens = {0}, seen = {0};
    read_file(p, &tokens, &seen, path);
    return tokens;
}

typedef struct {
    pool *memory;
    const string_list *tokens;
    int depth; // Of types within types.
} reader;

/* Outside the file there are empty tokens, so that no search need test for its ends. */
static const char *token(const reader *r, size_t i)
{
    return i < r->tokens->count ? r->tokens->items[i] : "";
}

static bool is(const reader *r, size_t i, const char *word)
{
    return strcmp(token(r, i), word) == 0;
}

static bool is_any(const reader *r, size_t i, const char *signs)
{
    return !*token(r, i) || strchr(signs, *token(r, i));
}

static bool is_name(const reader *r, size_t i)
{
    return !is_any(r, i, "0123456789") && c_is_word_character(*token(r, i));
}

static bool is_qualifier(const reader *r, size_t i)
{
    static const char words[] = " const volatile __restrict__ __restrict restrict static extern "
                                "typedef struct constexpr __shared__ __device__ __constant__ "
                                "__managed__ __grid_constant__ ";
    return is_name(r, i) && strstr(words, pool_format(r->memory, " %s ", token(r, i)));
}

static size_t closing(const reader *r, size_t i)
{
    for (int depth = 0; *token(r, i); i++) {
        depth += is_any(r, i, "([{") - is_any(r, i, ")]}");
        if (!depth)
            break;
    }
    return i;
}

/* ---- Types ---- */

data_type data_type_of_number(pool *p, const char *name, size_t size_bytes, char kind)
{
    field *only = pool_zeroed(p, 1, sizeof *only);
    *only = (field){"", 0, size_bytes, kind};
    return (data_type){name, size_bytes, size_bytes, only, 1};
}

static data_type number_named(pool *p, const char *name)
{
    static const struct {
        const char *name;
        size_t size_bytes;
        char kind;
    } numbers[] = {
        {"float", 4, 'f'},    {"double", 8, 'f'},   {"half", 2, 'f'},        {"__half", 2, 'f'},
        {"bool", 1, 'u'},     {"char", 1, 'i'},     {"short", 2, 'i'},       {"int", 4, 'i'},
        {"long", 8, 'i'},     {"longlong", 8, 'i'}, {"size_t", 8, 'u'},      {"ptrdiff_t", 8, 'i'},
        {"int8_t", 1, 'i'},   {"int16_t", 2, 'i'},  {"int32_t", 4, 'i'},     {"int64_t", 8, 'i'},
        {"shortint", 2, 'i'}, {"longint", 8, 'i'},  {"longlongint", 8, 'i'}, {"", 4, 'i'},
    };
    const char *bare = pool_replace(p, pool_replace(p, name, "signed", ""), " ", "");
    size_t skipped = text_starts_with(name, "unsigned") ? 2 : *bare == 'u';
    for (size_t i = 0; *name && i < COUNT_OF(numbers); i++)
        if (strcmp(bare + skipped, numbers[i].name) == 0 && (*numbers[i].name || skipped != 1))
            return data_type_of_number(p, name, numbers[i].size_bytes,
                                       (char)(skipped ? 'u' : numbers[i].kind));
    return (data_type){.name = name};
}

static void add_member(pool *p, data_type *whole, const char *name, data_type member, size_t length)
{
    whole->size_bytes = roundup(whole->size_bytes, member.alignment);
    whole->alignment = MAX(whole->alignment, member.alignment);
    for (size_t i = 0; i < length; i++, whole->size_bytes += member.size_bytes)
        for (const field *f = member.fields; f < member.fields + member.field_count; f++)
            *POOL_PUSH(p, whole->fields, whole->field_count) =
                (field){length > 1 ? pool_format(p, ".%s[%zu]%s", name, i, f->name)
                                   : pool_format(p, ".%s%s", name, f->name),
                        whole->size_bytes + f->offset, f->size_bytes, f->kind};
}

/* Such as float4. */
static data_type vector_named(pool *p, const char *name)
{
    size_t length = strcspn(name, "234"), count = (size_t)(name[length] - '0');
    data_type vector = {.name = name};
    if (!name[length] || name[length + 1])
        return vector;
    data_type number = number_named(p, pool_format(p, "%.*s", (int)length, name));
    for (size_t i = 0; number.size_bytes && i < count; i++)
        add_member(p, &vector, pool_format(p, "%c", "xyzw"[i]), number, 1);
    vector.alignment = count == 3 ? vector.alignment : MIN(vector.size_bytes, 16);
    return vector;
}

static declaration declared_at(reader *r, size_t i);

static data_type struct_at(reader *r, size_t brace, const char *name)
{
    data_type whole = {.name = name}, unknown = whole;
    for (size_t i = brace + 1, end = closing(r, brace); i < end; i++) {
        if (is(r, i, "static") || is(r, i, "union") || is(r, i, "virtual") || is(r, i, ":"))
            return unknown;
        if (is_any(r, i, "([{")) {
            i = closing(r, i);
        } else if (is_name(r, i) && is_any(r, i + 1, ",;[") && !is(r, i - 1, "=") &&
                   !is(r, i, "operator") && !is(r, i, "const")) {
            declaration d = declared_at(r, i);
            data_type member = d.star_count ? data_type_of_number(r->memory, "", 8, 'p') : d.type;
            if (!member.size_bytes || !d.length || d.length * member.field_count > MOST_FIELDS)
                return unknown;
            add_member(r->memory, &whole, d.name, member, d.length);
        } else if (is_name(r, i) && is(r, i + 1, "=") && !is(r, i, "operator")) {
            return unknown;
        }
    }
    if (is(r, brace - 1, ")") || is(r, brace - 2, ")")) // It has an __align__(16).
        whole.alignment = MAX(whole.alignment,
                              strtoul(token(r, brace - (is(r, brace - 1, ")") ? 2 : 3)), NULL, 10));
    if (!whole.field_count || whole.field_count > MOST_FIELDS)
        return unknown;
    whole.size_bytes = roundup(whole.size_bytes, whole.alignment);
    return whole;
}

static data_type type_named(reader *r, const char *name)
{
    data_type type = number_named(r->memory, name);
    type = type.size_bytes ? type : vector_named(r->memory, name);
    if (type.size_bytes || r->depth == MOST_DEPTH)
        return type;
    r->depth++;
    for (size_t i = 0; *token(r, i) && !type.size_bytes; i++) {
        if (is(r, i, "struct")) {
            size_t brace = i + 1;
            while (!is_any(r, brace, "{;:,*") && brace < i + 6)
                brace++;
            if (is(r, brace, "{") &&
                (is(r, brace - 1, name) ||
                 (is(r, i - 1, "typedef") && is(r, closing(r, brace) + 1, name))))
                type = struct_at(r, brace, name);
        } else if (is(r, i, name) && is(r, i + 1, ";") && is_name(r, i - 1)) {
            declaration alias = declared_at(r, i);
            type = alias.name && strcmp(alias.type.name, name) != 0 ? alias.type : type;
            type.name = name;
        }
    }
    r->depth--;
    return type;
}

/* ---- Declarations ---- */

static size_t number_at(const reader *r, size_t i)
{
    for (size_t k = 0; is_name(r, i) && *token(r, k); k++)
        if (is(r, k, token(r, i)) && is(r, k + 1, "=") && is_any(r, k + 3, ",;}"))
            return strtoul(token(r, k + 2), NULL, 0);
    return strtoul(token(r, i), NULL, 0);
}

/* Knows sums and products, such as TILE + 2 * HALO. */
static size_t dimension_at(const reader *r, size_t bracket)
{
    size_t sum = 0, product = 1;
    for (size_t i = bracket + 1; number_at(r, i) && is_any(r, i + 1, "+*]"); i += 2) {
        product *= number_at(r, i);
        if (is(r, i + 1, "*"))
            continue;
        sum += product;
        product = 1;
        if (!is(r, i + 1, "+"))
            return sum;
    }
    return 0;
}

/* Token i is the name. In `float *a, *b`, the type of b stands before the first name. */
static declaration declared_at(reader *r, size_t i)
{
    declaration d = {token(r, i), .length = 1};
    for (size_t k = i + 1; is(r, k, "["); k = closing(r, k) + 1) {
        d.row_length = k > i + 1 ? dimension_at(r, k) : 0;
        d.length *= dimension_at(r, k);
    }
    size_t end = i;
    for (; is(r, end - 1, "*") || is_qualifier(r, end - 1); end--)
        d.star_count += is(r, end - 1, "*");
    if (is(r, end - 1, ",")) {
        while (!is_any(r, end - 1, ";{}("))
            end--;
        if (is(r, end - 1, "("))
            return (declaration){0};
        while (is_name(r, end) && !is_any(r, end + 1, ",=["))
            end++;
    }
    const char *type = "";
    for (size_t k = end - 1; is_name(r, k); k--)
        if (!is_qualifier(r, k))
            type = pool_format(r->memory, "%s%s%s", token(r, k), *type ? " " : "", type);
    d.type = type_named(r, type);
    return *type ? d : (declaration){0};
}

/* Returns the opening parenthesis of the next declaration of a kernel, or else the end. */
static size_t next_kernel(const reader *r, size_t i, const char *kernel)
{
    const char *name = pool_format(r->memory, "%.*s", (int)strcspn(kernel, "<"), kernel);
    name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name;
    bool is_global = false;
    for (; *token(r, i); i++) {
        is_global = is(r, i, "__global__") || (is_global && !is_any(r, i, ";{"));
        if (is_global && is(r, i, name) && is(r, i + 1, "("))
            return i + 1;
    }
    return i;
}

declaration *declarations_of_kernel(pool *p, const string_list *tokens, const char *kernel,
                                    size_t count)
{
    reader r = {p, tokens, 0};
    for (size_t i = next_kernel(&r, 0, kernel); *token(&r, i); i = next_kernel(&r, i, kernel)) {
        declaration *all = NULL;
        size_t found = 0, end = closing(&r, i), name = i;
        for (int angles = 0; i++ < end;) {
            angles += is(&r, i, "<") - is(&r, i, ">");
            name = is_name(&r, i) && !is(&r, i - 1, "=") ? i : name;
            if (i != end && is_any(&r, i, "([")) {
                i = closing(&r, i);
            } else if (!angles && is_any(&r, i, ",)")) {
                declaration d = declared_at(&r, name);
                d.name = token(&r, name);
                d.star_count += is(&r, name + 1, "[");
                *POOL_PUSH(p, all, found) = d;
            }
        }
        if (found == count && is(&r, end + 1, "{"))
            return all;
    }
    return NULL;
}

declaration declarations_find(pool *p, const string_list *tokens, const char *kernel,
                              const char *name)
{
    reader r = {p, tokens, 0};
    size_t start = kernel ? next_kernel(&r, 0, kernel) : 0;
    for (size_t step = 0; step < tokens->count; step++) {
        size_t i = (start + step) % tokens->count;
        bool is_dynamic = !name && is(&r, i, "extern") && is(&r, i + 1, "__shared__");
        while (is_dynamic && !is_any(&r, i + 1, "[;"))
            i++;
        if (!is_dynamic && !(name && is(&r, i, name) && is_any(&r, i + 1, ",;[=)")))
            continue;
        declaration d = declared_at(&r, i);
        if (d.name && (d.type.size_bytes || is_dynamic))
            return d;
    }
    return (declaration){0};
}

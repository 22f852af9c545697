#include "probes/tokens.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/c_token.h"
#include "base/files.h"
#include "sim/include/checked/warpup_misuse.h"

enum { PADDING = 6 };

typedef struct {
    const char *path;
    size_t length;
    bool is_users;
} known_file;

typedef struct {
    pool *memory;
    token *tokens;
    size_t count;
    known_file *files;
    size_t file_count;
    const char *toolkit; // The folder of its headers, once that is known.
    int line;
    bool is_users, is_disabled, has_openmp;
} reader;

/* A later mark of a user's file can say "system header" too, round a macro from one. */
static bool is_users_file(reader *r, const char *name, size_t length, bool is_marked_system)
{
    for (size_t i = r->file_count; i-- > 0;) // Thrust makes 40,000 marks, mostly of recent files.
        if (r->files[i].length == length && memcmp(r->files[i].path, name, length) == 0)
            return r->files[i].is_users;
    const char *path = pool_keep(r->memory, alloc_substring(name, length));
    if (!r->toolkit && text_ends_with(path, "/cuda_runtime.h"))
        r->toolkit = path_folder(r->memory, path);
    bool is_users = !is_marked_system && !(r->toolkit && path_is_inside(path, r->toolkit)) &&
                    !strstr(path, "/cuda_cccl/") && !strstr(path, "/include/crt/") &&
                    !strstr(path, WARPUP_CHECKED_HEADERS) && !strstr(path, ".cudafe1.") &&
                    *path != '<';
    *POOL_PUSH(r->memory, r->files, r->file_count) = (known_file){path, length, is_users};
    return is_users;
}

static void read_directive(reader *r, const char *at, const char *end)
{
    at += 1 + strspn(at + 1, " ");
    if (isdigit((unsigned char)*at)) {
        r->line = (int)strtol(at, NULL, 10) - 1;
        const char *open = memchr(at, '"', (size_t)(end - at));
        const char *close = open ? memrchr(open + 1, '"', (size_t)(end - open - 1)) : NULL;
        if (close)
            r->is_users = is_users_file(r, open + 1, (size_t)(close - open - 1),
                                        memchr(close, '3', (size_t)(end - close)) != NULL);
    } else if (text_starts_with(at, "if 0") || text_starts_with(at, "endif")) {
        r->is_disabled = *at == 'i';
    } else if (text_starts_with(at, "pragma omp") || text_starts_with(at, "pragma acc")) {
        r->has_openmp = true;
    }
}

static const char *past_token(const char *at)
{
    static const char *const operators[] = {"<<=", ">>=", "->*", "...", "::", "->", "++", "--",
                                            "<<",  ">>",  "<=",  ">=",  "==", "!=", "&&", "||",
                                            "+=",  "-=",  "*=",  "/=",  "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(operators); i++)
        if (text_starts_with(at, operators[i]))
            return at + strlen(operators[i]);
    return c_past_token(at);
}

/* Returns the end of the line, or of a later one if a literal runs on. */
static const char *read_line(reader *r, const char *at)
{
    while (*(at += strspn(at, " \t\r\v\f")) && *at != '\n') {
        const char *end = c_past_comment(at);
        if (end == at) {
            end = past_token(at);
            *POOL_PUSH(r->memory, r->tokens, r->count) =
                (token){at, (size_t)(end - at), r->line, .follows_openmp = r->has_openmp};
            r->has_openmp = false;
        }
        for (; at < end; at++)
            r->line += *at == '\n';
    }
    return at;
}

static void pad(reader *r)
{
    for (int i = 0; i < PADDING; i++)
        *POOL_PUSH(r->memory, r->tokens, r->count) = (token){.start = ""};
}

static bool match_brackets(token_list tokens)
{
    token *outside = tokens.first - PADDING + 1, *open = outside;
    for (token *t = tokens.first - PADDING; t < tokens.end + PADDING; t++) {
        if (token_is(t, ") ] }")) {
            if (*open->start != (*t->start == ')' ? '(' : *t->start == ']' ? '[' : '{'))
                return false;
            t->partner = open;
            open->partner = t;
            open = open->parent;
        }
        t->parent = open;
        open = token_is(t, "( [ {") ? t : open;
    }
    return open == outside;
}

token_list tokens_read(pool *p, const char *source)
{
    reader r = {.memory = p, .line = 1};
    pad(&r);
    for (const char *at = source; *at; r.line++) {
        const char *end = strchrnul(at, '\n');
        if (*at == '#')
            read_directive(&r, at, end);
        else if (r.is_users && !r.is_disabled)
            end = read_line(&r, at);
        at = end + (*end == '\n');
    }
    pad(&r);
    token_list tokens = {r.tokens + PADDING, r.tokens + r.count - PADDING};
    return match_brackets(tokens) ? tokens : (token_list){tokens.first, tokens.first};
}

void tokens_write(text *out, const char *source, token_list tokens)
{
    for (const token *t = tokens.first; t < tokens.end; t++) {
        if (!t->before && !t->after)
            continue;
        text_append(out, source, (size_t)(t->start - source));
        text_printf(out, "%s%.*s%s", t->before ? t->before : "", (int)t->length, t->start,
                    t->after ? t->after : "");
        source = t->start + t->length;
    }
    text_append(out, source, strlen(source));
}

bool token_is(const token *t, const char *words)
{
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (length == t->length && memcmp(words, t->start, length) == 0)
            return true;
    }
    return false;
}

bool token_equal(const token *a, const token *b)
{
    return a->length == b->length && memcmp(a->start, b->start, a->length) == 0;
}

bool token_is_name(const token *t)
{
    return c_is_word_character(*t->start) && !isdigit((unsigned char)*t->start) &&
           c_is_word_character(t->start[t->length - 1]) &&
           !token_is(t, "if else for while do switch case default break continue return goto throw "
                        "try catch new delete sizeof using namespace template operator asm __asm "
                        "__asm__ co_return co_await co_yield and or not xor bitand bitor compl "
                        "__extension__ __label__ __real__ __imag__");
}

bool token_ends_operand(const token *t)
{
    return token_is_name(t) || token_is(t, ") ]") || isdigit((unsigned char)*t->start) ||
           (t->length && strchr("\"'", t->start[t->length - 1]));
}

token *token_next(const token *t)
{
    return (token *)(t->partner && t->partner > t ? t->partner : t) + 1;
}

token *token_statement_end(const token *t)
{
    while (t->length && !token_is(t, "; ) ] }"))
        t = token_next(t);
    return (token *)t;
}

char *token_text(pool *p, const token *t)
{
    return pool_format(p, "%.*s", (int)t->length, t->start);
}

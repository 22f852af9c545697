#include "course/c_text.h"

#include <ctype.h>
#include <string.h>

const char *c_skip(const char *code)
{
    static const char openers[] = "([{\"'", closers[] = ")]}\"'";
    const char *opener = strchr(openers, *code);
    if (!opener)
        return strchr(closers, *code) ? NULL : code + 1;
    char closer = closers[opener - openers];
    bool is_quoted = closer == *opener;
    for (code++; code && *code && *code != closer;)
        code = is_quoted ? code + 1 + (*code == '\\' && code[1]) : c_skip(code);
    return code && *code ? code + 1 : NULL;
}

bool c_is_balanced(const char *code)
{
    while (code && *code)
        code = c_skip(code);
    return code != NULL;
}

const char *c_trimmed(pool *p, const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    return pool_format(p, "%.*s", (int)(end - start), start);
}

string_list c_split(pool *p, const char *code, char separator)
{
    string_list pieces = {0};
    while (*code) {
        const char *end = code;
        while (*end && *end != separator)
            end = c_skip(end);
        LIST_ADD(p, &pieces, c_trimmed(p, code, end));
        code = end + (*end == separator);
    }
    return pieces;
}

const char *c_last_name(const char *declarator)
{
    const char *name = declarator + strlen(declarator);
    while (name > declarator && (text_is_in_name(name[-1]) || name[-1] == '.'))
        name--;
    return name;
}

const char *c_mention(const char *code, const char *name)
{
    for (const char *at = code; at && *at;) {
        const char *end = at;
        while (text_is_in_name(*end))
            end++;
        bool is_member =
            at > code && (at[-1] == '.' || (at > code + 1 && !strncmp(at - 2, "->", 2)));
        if (!is_member && end == at + strlen(name) && strncmp(at, name, strlen(name)) == 0)
            return at;
        at = end > at ? end : *at == '"' || *at == '\'' ? c_skip(at) : at + 1;
    }
    return NULL;
}

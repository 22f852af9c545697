#include "base/c_token.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

bool c_is_word_character(char c)
{
    return text_is_in_name(c) || c == '$' || (unsigned char)c >= 0x80;
}

const char *c_past_comment(const char *at)
{
    if (at[0] != '/' || (at[1] != '/' && at[1] != '*'))
        return at;
    const char *end = at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : strchrnul(at, '\n');
}

static const char *past_literal(const char *quote, bool is_raw)
{
    size_t tag_length = strcspn(quote + 1, "(");
    for (const char *at = quote + 1; *at; at++) {
        if (!is_raw && (*at == *quote || *at == '\n'))
            return at + (*at == *quote);
        if (is_raw && *at == ')' && strncmp(at + 1, quote + 1, tag_length) == 0 &&
            at[1 + tag_length] == '"')
            return at + tag_length + 2;
        at += !is_raw && *at == '\\' && at[1];
    }
    return quote + strlen(quote);
}

const char *c_past_token(const char *at)
{
    bool is_number = isdigit((unsigned char)*at);
    const char *end = at;
    while (c_is_word_character(*end) || (is_number && (*end == '.' || *end == '\'')))
        end++;
    if (*end == '"' || *end == '\'')
        return past_literal(end, end > at && end[-1] == 'R' && *end == '"');
    return end > at ? end : at + 1;
}

/** @file c_token.h
 *  @brief Where the tokens of C and C++ end. Each function takes the start of one in a string. */
#pragma once
#include <stdbool.h>

/** @return Whether gcc allows @p c in a name, as it does `$` and any letter of UTF-8. */
bool c_is_word_character(char c);
/** @return The end of the comment at @p at, or @p at if there is none. */
const char *c_past_comment(const char *at);
/** @return The end of a word, a number or a literal, or else of one character. A literal that is
 *  not closed ends with its line. */
const char *c_past_token(const char *at);

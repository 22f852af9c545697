/** @file input_text.h
 *  @brief Loads a text file that a user names, however their editor or spreadsheet saved it. */
#pragma once

/** Larger files are refused, before they are read where their size is known. */
#define INPUT_TEXT_MAX_MIB 256

/** Reads @p path, which may be a pipe. UTF-16 becomes UTF-8, a byte order mark is dropped, and
 *  every line ends in `\n`.
 *  @return The text, or NULL with a message in @p error. The caller frees either. */
char *input_text_load(const char *path, char **error);

/** @return The start of @p string in quotes and without control characters, fit for a message.
 *          The caller frees it. */
char *input_text_quote(const char *string);

/** @file terminal.h
 *  @brief Colour and the progress line. Neither ever reaches a file or a pipe. */
#pragma once
#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD, STYLE_WARNING } style;

/** Prints as printf would. Control characters in the result are shown, not obeyed. */
void terminal_print(FILE *out, style look, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/** Prints each line of @p lines after @p indent spaces, breaking long sentences between words. */
void terminal_print_lines(FILE *out, int indent, const char *lines);
/** Likewise, within @p width columns. */
void terminal_print_within(FILE *out, int indent, int width, const char *lines);
/** Starts a fresh screen on stdout. In a file or a pipe, that is an empty line. */
void terminal_clear_screen(void);
/** Erases what stands to the right of the cursor, if stderr is a terminal. */
void terminal_erase_rest_of_line(void);

/** Says what the next wait is for, such as "Compiling" and a file's name; NULL for no line. */
void terminal_set_activity(const char *verb, const char *object);
/** Redraws the progress line on stderr, once @p seconds have become noticeable. */
void terminal_tick(double seconds);
void terminal_clear_activity(void);
/** Turns the progress line off for good, in a process that works beside the one that draws it. */
void terminal_mute_activity(void);

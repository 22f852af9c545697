/** @file process.h
 *  @brief Runs another program to its end, within limits. No shell is involved. */
#pragma once
#include <sys/types.h>

#include "base/pool.h"

/** The most output that is kept of one program, unless its request says otherwise. */
#define PROCESS_OUTPUT_LIMIT_BYTES 65536

/** Descriptors for a program, in place of the usual ones. -1 leaves that. */
typedef struct {
    int input, output, errors;
    int kept; /**< It stays open in the program, under its number; or -1. */
} process_streams;

/** What to run. Only #arguments is needed; a limit of 0 is none. */
typedef struct {
    string_list arguments;   /**< The program, looked up in PATH, and its arguments. */
    string_list environment; /**< Changes to ours: "NAME=value" sets, and "NAME" removes. */
    const char *folder;      /**< Where it runs; NULL for our own folder. */
    /** It shares our stdin, stdout and stderr. Otherwise it reads nothing, has the C locale, its
     * output is kept, and any process that it leaves behind is ended with it. */
    bool interactive;
    double timeout_seconds;         /**< By the wall clock. */
    size_t memory_limit_bytes;      /**< Of writable private memory. */
    size_t file_limit_bytes;        /**< Of any one file that it writes. */
    size_t output_limit_bytes;      /**< In place of #PROCESS_OUTPUT_LIMIT_BYTES. */
    void (*tick)(double seconds);   /**< Called now and then while it runs; may be NULL. */
    const process_streams *streams; /**< In place of the usual ones, or NULL. */
    /** Called once the program has started; may be NULL. It returns false to have it stopped. */
    bool (*attend)(void *attendant);
    void *attendant;
} process_request;

typedef struct {
    int start_error;    /**< The errno with which it could not be started, or 0. */
    bool timed_out;     /**< We ended it. */
    int signal;         /**< The signal that ended it, or 0. */
    int status;         /**< As a shell gives it: the exit status, 128 + #signal, or 127. */
    const char *output; /**< The start of its stdout and stderr, without NULs. Never NULL. */
    bool is_stopped;    /**< By process_request::attend. It then has no signal or status. */
} process_result;

/** Runs @p request and waits. If we are interrupted meanwhile, the program is ended too.
 *  @return The result, whose output lives in @p p. */
process_result process_run(pool *p, const process_request *request);
/** Starts an interactive program. @return It, or -1 with errno set. */
pid_t process_start(const process_request *request);
/** Waits for what process_start() started. The time limit counts from now. */
process_result process_wait(const process_request *request, pid_t child);
/** Runs @p tool with one @p option, such as "--version", for a minute at most. */
process_result process_ask(pool *p, const char *tool, const char *option);
/** @return Seconds from some fixed moment, by a clock that is never set. */
double process_clock_seconds(void);

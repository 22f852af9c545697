/** @file settings.h
 *  @brief The environment variables that steer the simulator in a program linked with it.
 *
 *  `warpup` sets those of `SIM_ENV_`. Those of `USER_ENV_` are released, and count only in a
 *  program that runs by itself: so none of them can reach a check. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "cards/card.h"
#include "findings/writer.h"

/** The file to which the report is appended (see sim_report.h). Unset: findings go to stderr. */
#define SIM_ENV_REPORT "WARPUP_SIM_REPORT"
/** Seeds the order of blocks and warps. Default 1. */
#define SIM_ENV_SEED "WARPUP_SIM_SEED"
/** Warp instructions that a kernel may run without any block finishing; 0 for no limit. */
#define SIM_ENV_INSTRUCTION_LIMIT "WARPUP_SIM_INSTRUCTION_LIMIT"
/** CPU seconds that host code may use, not counting simulated kernels. Default: no limit. */
#define SIM_ENV_HOST_SECONDS "WARPUP_SIM_HOST_SECONDS"
/** Colon-separated path prefixes of source that is not the user's, such as a test driver. A
 *  finding points there only if no line of the user's is involved. The toolkit's and the system's
 *  headers need not be listed. */
#define SIM_ENV_FOREIGN_PATHS "WARPUP_SIM_FOREIGN_PATHS"
/** The toolkit's folder of headers. Default: that of the toolkit beside the simulator. */
#define SIM_ENV_TOOLKIT "WARPUP_SIM_TOOLKIT"
/** 1: a refused call stays a finding even if the program fetched the error and exited 0. */
#define SIM_ENV_STRICT "WARPUP_SIM_STRICT"
/** Any value makes the whole program one span, on spoiled memory, and counts the host's steps.
 *  With the second, a launch also does nothing. With the third, the host's use of unwritten data is
 * watched, as in a user's run. */
#define SIM_ENV_PORT "WARPUP_SIM_PORT"
#define SIM_PORT_WHOLE "1"
#define SIM_PORT_IDLE "2"
#define SIM_PORT_WATCHED "3"
/** 1: report counters for each source line of the whole run. Spans always have them. */
#define SIM_ENV_PROFILE "WARPUP_SIM_PROFILE"
/** 1: predict times. A profile, a trace and a user's report do too. */
#define SIM_ENV_PREDICT "WARPUP_SIM_PREDICT"
/** The card to predict them for: see card_load(). */
#define SIM_ENV_CARD "WARPUP_SIM_CARD"
/** The assembler that tells a kernel's registers. Default: that of the toolkit beside the
 * simulator. */
#define SIM_ENV_PTXAS "WARPUP_SIM_PTXAS"
/** A file that exists, for its input: a confined program can make none, even in memory. */
#define SIM_ENV_PTX_FILE "WARPUP_SIM_PTX_FILE"
/** 1: report the first requests to global memory that the first warp of each launch makes. */
#define SIM_ENV_SAMPLE "WARPUP_SIM_SAMPLE"
/** 1: leave out the record of each launch, of which there may be millions. */
#define SIM_ENV_OMIT_LAUNCHES "WARPUP_SIM_OMIT_LAUNCHES"
/** The bytes of a ::wrong_element, in hexadecimal: find its writer, and end there. */
#define SIM_ENV_WATCHED "WARPUP_SIM_WATCHED"
/** The file to which a trace is written (see trace/export.h). The next four go with it. */
#define SIM_ENV_TRACE "WARPUP_SIM_TRACE"
/** Blocks of which more is recorded, in every launch, as "x,y,z x,y,z". Any x will do, past a row.
 */
#define SIM_ENV_TRACE_BLOCKS "WARPUP_SIM_TRACE_BLOCKS"
/** The case of a driver's to trace, from 1. Default: the last that begins. */
#define SIM_ENV_TRACE_CASE "WARPUP_SIM_TRACE_CASE"
/** The element_writer::address of the watched element, if it is known. */
#define SIM_ENV_TRACE_STORE "WARPUP_SIM_TRACE_STORE"
/** The source in which to look for the types of buffers, if no kernel tells them. */
#define SIM_ENV_TRACE_SOURCE "WARPUP_SIM_TRACE_SOURCE"
#define SIM_ENV_DEVICE_MEMORY "WARPUP_SIM_DEVICE_MEMORY"
#define SIM_ENV_CHECKS "WARPUP_SIM_CHECKS"
#define SIM_ENV_JOBS "WARPUP_SIM_JOBS"
/** For tests of exec/trial.h: "off" for none, or "logged" for a line on stderr about each. */
#define SIM_ENV_TRIALS "WARPUP_SIM_TRIALS"
#define SIM_ENV_MUTE "WARPUP_SIM_MUTE"
#define SIM_ENV_SUPPRESSIONS "WARPUP_SIM_SUPPRESSIONS"

/* Each means what the option of `warpup run` with the same name does. */

#define USER_ENV_REPORT "WARPUP_REPORT"
#define USER_ENV_FORMAT "WARPUP_FORMAT"
#define USER_ENV_PROFILE "WARPUP_PROFILE"
#define USER_ENV_CARD "WARPUP_CARD"
#define USER_ENV_SEED "WARPUP_SEED"
#define USER_ENV_INSTRUCTION_LIMIT "WARPUP_INSTRUCTION_LIMIT"
#define USER_ENV_HOST_LIMIT "WARPUP_HOST_LIMIT"
#define USER_ENV_DEVICE_MEMORY "WARPUP_DEVICE_MEMORY"
#define USER_ENV_CHECKS "WARPUP_CHECKS"
#define USER_ENV_JOBS "WARPUP_JOBS"
#define USER_ENV_MUTE "WARPUP_MUTE"
#define USER_ENV_SUPPRESSIONS "WARPUP_SUPPRESSIONS"

/** The default of ::SIM_ENV_INSTRUCTION_LIMIT: a few seconds' work. */
#define SIM_DEFAULT_INSTRUCTION_LIMIT 200000000ULL
#define SIM_DEFAULT_HOST_SECONDS 20ULL
#define SIM_DEFAULT_DEVICE_MEMORY_GIB 16ULL
#define SIM_MOST_DEVICE_MEMORY_GIB 1024ULL
#define SIM_MOST_JOBS 256ULL
/** The `RLIMIT_DATA` under which answers are checked and graded. */
#define SIM_CHECK_MEMORY_BYTES (4ULL << 30)

/** The variables above, read once before the program starts, so that it cannot change them. */
extern struct sim_settings {
    const char *report_path, *json_path, *library_folder, *foreign_paths, *toolkit;
    const char *ptxas, *ptx_path;
    const char *format, *muted_kinds, *suppressions_path;
    uint64_t seed, instruction_limit, host_seconds, device_memory_gib;
    const char *trace_path, *traced_blocks, *traced_source;
    uint64_t traced_case, traced_store;
    bool is_strict, is_profiled, is_sampled, lists_launches, shows_progress;
    bool is_port, skips_kernels, watches_unwritten;
    bool predicts;
    card card;
    bool checks_only_memory, has_trials, logs_trials;
    unsigned job_count;
    wrong_element watched;
} sim_settings;

/** Says that the variable @p name is wrong, and why, and ends the program with status 3. */
_Noreturn void settings_refuse(const char *name, const char *mistake);

#include "sim/report/settings.h"

#include <dlfcn.h>
#include <libgen.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

struct sim_settings sim_settings;

void settings_refuse(const char *name, const char *mistake)
{
    fprintf(stderr, "warpup: %s%s\n", name, mistake);
    _Exit(3);
}

static const char *words(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

/* Returns the name of the variable that decides a setting. */
static const char *either(const char *ours, const char *users)
{
    return words(SIM_ENV_REPORT, NULL) || words(ours, NULL) ? ours : users;
}

static uint64_t number(const char *name, uint64_t otherwise)
{
    const char *value = words(name, NULL);
    if (value && value[strspn(value, "0123456789")])
        settings_refuse(name, text_format(" must be a whole number, not '%s'", value));
    return value ? strtoull(value, NULL, 10) : otherwise;
}

static uint64_t device_memory_gib(void)
{
    const char *name = either(SIM_ENV_DEVICE_MEMORY, USER_ENV_DEVICE_MEMORY);
    uint64_t gib = number(name, SIM_DEFAULT_DEVICE_MEMORY_GIB);
    if (gib < 1 || gib > SIM_MOST_DEVICE_MEMORY_GIB)
        settings_refuse(name, text_format(" must be 1 to %llu GiB", SIM_MOST_DEVICE_MEMORY_GIB));
    return gib;
}

static const char *format_name(void)
{
    const char *name = words(SIM_ENV_REPORT, NULL) ? "text" : words(USER_ENV_FORMAT, "text");
    if (strcmp(name, "text") != 0 && strcmp(name, "gcc") != 0)
        settings_refuse(USER_ENV_FORMAT, text_format(" must be text or gcc, not '%s'", name));
    return name;
}

static bool checks_only_memory(void)
{
    const char *name = either(SIM_ENV_CHECKS, USER_ENV_CHECKS), *value = words(name, "all");
    if (strcmp(value, "all") != 0 && strcmp(value, "memory") != 0)
        settings_refuse(name, text_format(" must be all or memory, not '%s'", value));
    return strcmp(value, "memory") == 0;
}

static unsigned job_count(void)
{
    cpu_set_t cores;
    uint64_t count = number(either(SIM_ENV_JOBS, USER_ENV_JOBS), 0);
    if (!count)
        count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
    return (unsigned)(count < SIM_MOST_JOBS ? count : SIM_MOST_JOBS);
}

static wrong_element watched_element(void)
{
    wrong_element e = {0};
    const char *digits = words(SIM_ENV_WATCHED, "");
    for (size_t i = 0; i < sizeof e && strlen(digits) == 2 * sizeof e; i++)
        ((uint8_t *)&e)[i] =
            (uint8_t)strtoul((char[]){digits[2 * i], digits[2 * i + 1], 0}, NULL, 16);
    if (e.word_count && (__builtin_popcount(e.word_bytes) != 1 || e.word_bytes > 8 ||
                         e.word_count > ELEMENT_LIMIT_BYTES / e.word_bytes))
        settings_refuse(SIM_ENV_WATCHED, " names no element");
    return e;
}

static const char *own_folder(void)
{
    Dl_info library;
    char *path = dladdr(&sim_settings, &library) ? realpath(library.dli_fname, NULL) : NULL;
    return path ? dirname(path) : ".";
}

/* The program may change its folder, and may end without a report: an old one must not stay. */
static const char *emptied_json_path(void)
{
    const char *path = words(USER_ENV_REPORT, NULL);
    if (!path || words(SIM_ENV_REPORT, NULL))
        return NULL;
    FILE *file = fopen(path, "we");
    if (!file || fclose(file) != 0) {
        fprintf(stderr, "warpup: cannot write %s, which " USER_ENV_REPORT " names: %m\n", path);
        _Exit(3);
    }
    return *path == '/' ? path : text_format("%s/%s", get_current_dir_name(), path);
}

/* The priority puts it before the simulator's other constructors. */
__attribute__((constructor(101))) static void read_settings(void)
{
    const char *folder = own_folder(), *report_path = words(SIM_ENV_REPORT, NULL);
    sim_settings = (struct sim_settings){
        .report_path = report_path,
        .json_path = emptied_json_path(),
        .library_folder = folder,
        .foreign_paths = words(SIM_ENV_FOREIGN_PATHS, ""),
        .toolkit = words(SIM_ENV_TOOLKIT, text_format("%s/../cuda/include", folder)),
        .ptxas = words(SIM_ENV_PTXAS, text_format("%s/../cuda/real-ptxas", folder)),
        .ptx_path = words(SIM_ENV_PTX_FILE, NULL),
        .format = format_name(),
        .muted_kinds = words(either(SIM_ENV_MUTE, USER_ENV_MUTE), ""),
        .suppressions_path = words(either(SIM_ENV_SUPPRESSIONS, USER_ENV_SUPPRESSIONS), NULL),
        .seed = number(either(SIM_ENV_SEED, USER_ENV_SEED), 1),
        .instruction_limit = number(either(SIM_ENV_INSTRUCTION_LIMIT, USER_ENV_INSTRUCTION_LIMIT),
                                    SIM_DEFAULT_INSTRUCTION_LIMIT),
        .host_seconds = number(either(SIM_ENV_HOST_SECONDS, USER_ENV_HOST_LIMIT), 0),
        .device_memory_gib = device_memory_gib(),
        .watched = watched_element(),
        .trace_path = report_path ? words(SIM_ENV_TRACE, NULL) : NULL,
        .traced_blocks = words(SIM_ENV_TRACE_BLOCKS, ""),
        .traced_source = words(SIM_ENV_TRACE_SOURCE, ""),
        .traced_case = number(SIM_ENV_TRACE_CASE, 0),
        .traced_store = number(SIM_ENV_TRACE_STORE, 0),
        .is_port = number(SIM_ENV_PORT, 0),
        .skips_kernels = strcmp(words(SIM_ENV_PORT, ""), SIM_PORT_IDLE) == 0,
        .is_strict = number(SIM_ENV_STRICT, 0),
        .is_profiled = number(either(SIM_ENV_PROFILE, USER_ENV_PROFILE), 0),
        .is_sampled = number(SIM_ENV_SAMPLE, 0),
        .shows_progress = isatty(STDERR_FILENO) && strcmp(words("TERM", ""), "dumb") != 0,
        .job_count = job_count(),
    };
    sim_settings.watches_unwritten =
        !sim_settings.is_strict || strcmp(words(SIM_ENV_PORT, ""), SIM_PORT_WATCHED) == 0;
    const char *trials = sim_settings.is_strict ? "off" : words(SIM_ENV_TRIALS, "");
    sim_settings.has_trials = strcmp(trials, "off") != 0;
    sim_settings.logs_trials = strcmp(trials, "logged") == 0;
    sim_settings.checks_only_memory = !sim_settings.is_strict && checks_only_memory();
    sim_settings.lists_launches = report_path ? !number(SIM_ENV_OMIT_LAUNCHES, 0)
                                              : sim_settings.json_path || sim_settings.is_profiled;
    sim_settings.predicts = number(SIM_ENV_PREDICT, 0) || sim_settings.is_profiled ||
                            sim_settings.trace_path || sim_settings.json_path;
    const char *card_variable = either(SIM_ENV_CARD, USER_ENV_CARD);
    const char *mistake =
        card_load(&(pool){0}, words(card_variable, CARD_DEFAULT), &sim_settings.card);
    if (mistake)
        settings_refuse(card_variable, text_format(": %s", mistake));
}

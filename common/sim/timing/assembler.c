#include "sim/timing/assembler.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

#include "sim/report/settings.h"
#include "sim/source/tool.h"

/* The number before the first `words` from `from` on. */
static unsigned number_before(const char *from, const char *words)
{
    const char *end = strstr(from, words), *start = end;
    while (start && start > from && start[-1] >= '0' && start[-1] <= '9')
        start--;
    return start ? (unsigned)strtoul(start, NULL, 10) : 0;
}

thread_needs assembler_needs(const char *said, const function *f)
{
    char *heading = text_format("Function properties for %s\n", f->source->name);
    const char *own = strstr(said, heading);
    free(heading);
    own = own ? own : "";
    return (thread_needs){
        number_before(own, " registers"), number_before(own, " bytes stack frame"),
        number_before(own, " bytes spill stores"), number_before(own, " bytes spill loads")};
}

const char *assembler_run(pool *memory, const function *entry)
{
    const ptx_function *source = entry->source;
    const module *m = entry->module;
    module_source unit = m->units[source->unit.number];
    int input = sim_settings.ptx_path ? open(sim_settings.ptx_path, O_RDWR | O_TRUNC | O_CLOEXEC)
                                      : memfd_create("ptx", MFD_CLOEXEC);
    bool is_written = write(input, unit.start, unit.length) == (ssize_t)unit.length;
    lseek(input, 0, SEEK_SET);

    pool p = {0};
    int architecture = MAX((int)sim_settings.card.architecture, source->unit.architecture);
    bool is_specific = memmem(unit.start, unit.length, ".target sm_90a", strlen(".target sm_90a"));
    char *arguments[] = {(char *)sim_settings.ptxas,
                         is_specific ? "-arch=sm_90a"
                                     : pool_format(&p, "-arch=sm_%d", architecture),
                         "-v",
                         "-o",
                         "/dev/null",
                         "-e",
                         source->name,
                         "/proc/self/fd/0", // For "-" it would make a temporary file.
                         m->ptx.unit_count > 1 || m->lacks_units ? "--compile-only" : NULL,
                         NULL};
    FILE *output = is_written ? tool_start(arguments, input, true) : NULL;
    close(input);
    char *said = NULL;
    bool has_said = output && getdelim(&said, &(size_t){0}, '\0', output) > 0;
    const char *kept = pool_format(memory, "%s", has_said ? said : "");
    if (output)
        fclose(output);
    free(said);
    pool_free(&p);
    return kept;
}

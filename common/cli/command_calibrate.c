#include "cards/card.h"
#include "cli/run_plan.h"

enum { TIMEOUT_SECONDS = 600 };

static const char *build_microbenchmarks(cli *c, const backend *target)
{
    pool *p = &c->memory;
    build_request request = {.target = target};
    const char *folder = pool_format(p, "%s/calibrate", c->site.common);
    string_list names = folder_list(p, folder);
    for (size_t i = 0; i < names.count; i++)
        if (text_ends_with(names.items[i], ".cu"))
            LIST_ADD(p, &request.own_sources, pool_format(p, "%s/%s", folder, names.items[i]));
    LIST_ADD(p, &request.flags, "-O2", pool_format(p, "-I%s", c->site.common),
             pool_format(p, "-I%s/include", c->site.common));
    LIST_ADD(p, &request.nvcc_flags, "-rdc=true");
    return run_plan_build(c, &request).program;
}

exit_status command_calibrate(cli *c, char **words)
{
    pool *p = &c->memory;
    const char *path = NULL;
    const option options[] = {{"--out", "FILE", "The card file to write", .value = &path}, {0}};
    const syntax s = {"calibrate", "--out FILE", .options = options,
                      .about = "Measures this machine's GPU, which should be idle. With the file, "
                               "run --card FILE predicts times for that card on any machine."};
    if (options_parse(c, &s, words).count || !path)
        cli_exit(STATUS_USAGE, "calibrate takes only --out FILE");
    if (file_exists(path) || folder_exists(path))
        cli_exit(STATUS_USAGE, "%s exists. Remove it, or name another file.", path);

    backend target = options_backend(c, "gpu");
    process_request request = {.timeout_seconds = TIMEOUT_SECONDS};
    LIST_ADD(p, &request.arguments, build_microbenchmarks(c, &target));
    process_result ran = process_run(p, &request);
    if (ran.status != 0)
        cli_exit(STATUS_BROKEN, "the microbenchmarks failed (status %d)\n%s", ran.status,
                 ran.output);
    cli_give_up(file_write(p, path, ran.output));
    card measured;
    const char *mistake = card_parse(p, path, ran.output, &measured);
    if (mistake)
        cli_exit(STATUS_BROKEN, "%s\nA measurement went wrong. Was something else using the card?",
                 mistake);
    printf("Wrote %s: %s, %.0f processors at %.2f GHz, %.0f GB/s.\n", path, measured.name,
           measured.processors, measured.clock_ghz, measured.dram_read_gb_s);
    return STATUS_OK;
}

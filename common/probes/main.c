/* Stands in front of gcc's cc1plus and cc1, where `gcc -B` finds it. That is the one place from
 * which both sides of a .cu file can be seen: gcc preprocesses the device's, and compiles the
 * host's. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/files.h"
#include "base/process.h"
#include "compile/diagnostics.h"
#include "compile/probes.h"
#include "probes/precompiled.h"
#include "probes/rewrite.h"

enum { SOURCE_LIMIT_BYTES = 1 << 30 };

static int complain(const char *verb, const char *path)
{
    fprintf(stderr, "warpup: cannot %s %s: %s\n", verb, path, strerror(errno));
    return 3;
}

static int become(const string_list *command)
{
    execvp(command->items[0], (char *const *)command->items);
    return complain("run", command->items[0]);
}

static const char **word_ending(const string_list *command, const char *suffix)
{
    for (size_t i = 1; i < command->count; i++)
        if (text_ends_with(command->items[i], suffix) &&
            !text_starts_with(command->items[i - 1], "-dump"))
            return &command->items[i];
    return NULL;
}

static const char *with_probes(pool *p, const char *source, side compiled_for)
{
    return source && *source == '#' ? rewrite_with_probes(p, source, compiled_for) : NULL;
}

static int preprocess_device_code(pool *p, const string_list *command, const char *product)
{
    process_result ran = process_run(p, &(process_request){*command, .interactive = true});
    errno = ran.start_error;
    if (ran.status)
        return errno ? complain("run", command->items[0]) : ran.status;
    const char *probed =
        with_probes(p, file_read(p, product, SOURCE_LIMIT_BYTES, NULL), SIDE_DEVICE);
    return !probed || file_replace(product, probed, strlen(probed)) ? 0
                                                                    : complain("write", product);
}

/* The copy lies beside the source, since that includes a file from its own folder. */
static int compile_host_code(pool *p, const string_list *command, const char **source)
{
    const char *original = *source, *plain = file_read(p, original, SOURCE_LIMIT_BYTES, NULL);
    const char *probed = with_probes(p, plain, SIDE_HOST);
    if (plain && precompiled_compile(p, command, original, probed ? probed : plain))
        return 0;
    const char *copy = pool_format(p, "%s.%d.cpp", original, (int)getpid());
    if (!probed)
        return become(command);
    if (!file_replace(copy, probed, strlen(probed)))
        return complain("write", copy);
    *source = copy;
    process_result ran = probes_attempt(p, command);
    *source = original;
    remove(copy);
    if (!ran.status || ran.signal || !diagnostics_blame_code(p, ran.output)) {
        fprintf(stderr, "%s%s", ran.output, ran.signal ? "cc1plus: died due to signal\n" : "");
        return ran.status;
    }
    // Either the code is wrong, and its own errors are the ones to show; or a probe is.
    ran = process_run(p, &(process_request){*command, .interactive = true});
    if (!ran.status)
        fputs(PROBES_LEFT_OUT("host"), stderr);
    return ran.status;
}

int main(int argc, char **argv)
{
    pool p = {0};
    const char *gcc = getenv("COLLECT_GCC");
    if (argc < 2 || !gcc) {
        fputs("warpup: gcc starts this program\n", stderr);
        return 3;
    }
    process_result asked =
        process_ask(&p, gcc, pool_format(&p, "-print-prog-name=%s", path_name(argv[0])));
    string_list command = {0};
    LIST_ADD(&p, &command, pool_format(&p, "%.*s", (int)strcspn(asked.output, "\n"), asked.output));
    list_add_all(&p, &command, (const char *const *)argv + 1);

    if (list_find(&command, "-E") >= 0) {
        const char **product = word_ending(&command, ".cpp1.ii");
        return product ? preprocess_device_code(&p, &command, *product) : become(&command);
    }
    // From these the simulator learns the sizes of local variables.
    if (list_find(&command, "-g0") < 0)
        LIST_ADD(&p, &command, "-g2", PROBES_STACK_OPTION);
    // A call to a cloned function forgets which inlined calls led to it, and a conditional move
    // gives the load in its condition the line of its body.
    LIST_ADD(&p, &command, "-fno-ipa-sra", "-fno-ipa-cp", "-fno-if-conversion");
    // With a probe in it, a loop whose sums overflow would lose its bound where plain gcc keeps it.
    LIST_ADD(&p, &command, "-fno-aggressive-loop-optimizations");
    if (list_find(&command, "-g") < 0) // It is slow, and only for a debugger.
        LIST_ADD(&p, &command, "-fno-var-tracking");
    const char **source = word_ending(&command, ".cudafe1.cpp");
    return source ? compile_host_code(&p, &command, source) : become(&command);
}

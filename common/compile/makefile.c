#include "compile/makefile.h"

#include <fnmatch.h>
#include <string.h>

#include "base/files.h"

#define FAILED "warpup: make failed"

/* The Makefile must mean the same whatever variables are set. Its failure is no tool's. */
#define DRY_RUN                                                                              \
    "command -v make >/dev/null || { echo 'make is not installed'; exit 1; }; cd \"$0\" && " \
    "timeout -k 1 10 env -i PATH=\"$PATH\" LC_ALL=C make -nB --no-print-directory || echo "  \
    "'" FAILED "'"

enum { FILE_LIMIT_BYTES = 1 << 20, MOST_COMMANDS = 256 };

/* An object or an archive. */
typedef struct {
    const char *name;
    string_list sources;
} product;

typedef struct {
    pool *memory;
    const setup *site;
    const char *scratch;
    const string_list *names;
    build_request *request;
    product *products;
    size_t product_count;
    string_list linked;
} reader;

static bool matches(const char *pattern, const char *word)
{
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static const char *value_after(const string_list *words, const char *option)
{
    int at = list_find(words, option);
    return at < 0 ? NULL : words->items[at + 1];
}

static bool has_word(const string_list *words, const char *pattern)
{
    for (size_t i = 0; i < words->count; i++)
        if (matches(pattern, words->items[i]))
            return true;
    return false;
}

static void add_product(reader *r, const char *path, string_list sources)
{
    *POOL_PUSH(r->memory, r->products, r->product_count) = (product){path_name(path), sources};
}

/* Adds the sources that the word stands for. Returns NULL, or what is wrong with it. */
static const char *add_input(reader *r, const string_list *words, const char *word,
                             string_list *sources)
{
    pool *p = r->memory;
    const char *name = path_name(word), *tool = path_name(words->items[0]);
    if (matches("*.[oa]", name)) {
        for (size_t i = r->product_count; i-- > 0;)
            if (strcmp(r->products[i].name, name) == 0) {
                for (size_t k = 0; k < r->products[i].sources.count; k++)
                    list_add_once(p, sources, r->products[i].sources.items[k]);
                return NULL;
            }
        return pool_format(p, "the Makefile links %s, which none of its commands has made", word);
    }
    if (list_find(r->names, text_starts_with(word, "./") ? word + 2 : word) < 0)
        return pool_format(p, "the Makefile compiles %s, which is not in its folder", word);
    bool is_nvcc = strcmp(tool, "nvcc") == 0;
    if (text_ends_with(name, ".cu") && !is_nvcc)
        return pool_format(p, "the Makefile compiles %s with %s\nOnly nvcc knows CUDA.", name,
                           tool);
    const char *language = value_after(words, "-x");
    bool is_cuda = is_nvcc && (language ? strcmp(language, "cu") == 0 : has_word(words, "-x=cu"));
    list_add_once(p, sources,
                  is_cuda && !text_ends_with(name, ".cu") ? pool_format(p, "%s.cu", name)
                  : text_ends_with(tool, "++") && text_ends_with(name, ".c")
                      ? pool_format(p, "%s.cpp", name)
                      : name);
    return NULL;
}

/* All sources get all macros. Options for speed and warnings change no verdict, and are left out.
 */
static void add_options(reader *r, const string_list *words, bool is_nvcc)
{
    pool *p = r->memory;
    build_request *request = r->request;
    for (const char **word = words->items; *word; word++) {
        if (matches("-[DU]*", *word) && ((*word)[2] || word[1]))
            list_add_once(p, &request->flags,
                          pool_format(p, "%s%s", *word, (*word)[2] ? "" : word[1]));
        else if (matches("-l@(cublas|curand)", *word))
            list_add_once(p, &request->link_inputs, *word);
        else if (is_nvcc &&
                 (matches("@(-dc|--device-c|-rdc=true|--relocatable-device-code=true)", *word) ||
                  (strcmp(*word, "-rdc") == 0 && word[1] && strcmp(word[1], "true") == 0)))
            list_add_once(p, &request->nvcc_flags, "-rdc=true");
        else if (is_nvcc &&
                 matches("?(-)-@(use_fast_math|expt-relaxed-constexpr|fmad=*|std=c++[0-9][0-9])",
                         *word))
            list_add_once(p, &request->nvcc_flags, *word);
    }
    nvcc_line line = nvcc_read(p, (const char *[]){NULL});
    string_list targets = {0};
    for (const char **word = words->items; is_nvcc && *word; word++)
        if (matches("@(-arch|-gencode|-code)?(=*)", *word))
            LIST_ADD(p, &targets, *word, strchr(*word, '=') ? NULL : word[1]);
    if (targets.count)
        request->architecture = nvcc_read(p, targets.items).target;
    else if (!request->architecture.ptx &&
             (request->nvcc_flags.count || request->link_inputs.count))
        request->architecture = line.target;
}

/* gcc's options, left in a rule that now runs nvcc, are the usual mistake. */
static const char *ask_nvcc(reader *r, const string_list *words)
{
    string_list command = {0};
    LIST_ADD(r->memory, &command, r->site->nvcc, "--dryrun");
    // A sandbox shows a tool every file that its arguments name.
    for (const char **word = words->items + 1; *word; word++)
        LIST_ADD(r->memory, &command, **word == '/' ? path_name(*word) : *word);
    const char *scratch = setup_scratch_folder(r->memory, r->site);
    if (!scratch)
        return NULL;
    const char *log = tool_run(r->memory, r->site, scratch, &command, NULL).log;
    folder_remove(scratch);
    const char *refusal = strstr(log, "Unknown option");
    return refusal ? pool_format(r->memory,
                                 "nvcc refuses a command of the Makefile: %.*s\nAn option for gcc "
                                 "goes after -Xcompiler.",
                                 (int)strcspn(refusal, "\n"), refusal)
                   : NULL;
}

static const char *read_command(reader *r, const string_list *words)
{
    pool *p = r->memory;
    const char *tool = words->count ? path_name(words->items[0]) : "";
    bool is_nvcc = strcmp(tool, "nvcc") == 0,
         is_archiver = strcmp(tool, "ar") == 0 && words->count > 2;
    if (!(is_nvcc || is_archiver || matches("@(cc|c++|gcc|g++|clang|clang++)", tool)) ||
        has_word(words, "@(-M|-MM|-E|--version)"))
        return NULL;
    const char *output = is_archiver ? words->items[2] : value_after(words, "-o");
    const char *mistake = is_nvcc ? ask_nvcc(r, words) : NULL;
    bool compiles = has_word(words, "@(-c|-dc|--compile|--device-c)");
    string_list sources = {0};
    for (const char **word = words->items + 1; *word && !mistake; word++) {
        if (*word == output || !matches("[!-]*.@(c|cu|cpp|cc|o|a)", *word) ||
            matches("-M[TQ]", word[-1]))
            continue;
        sources = compiles && !output ? (string_list){0} : sources;
        mistake = add_input(r, words, *word, &sources);
        if (compiles && !output)
            add_product(r, pool_format(p, "%.*s.o", (int)(strrchr(*word, '.') - *word), *word),
                        sources);
    }
    if (mistake)
        return mistake;
    add_options(r, words, is_nvcc);
    if (compiles || is_archiver || has_word(words, "@(-dlink|--device-link|-lib)")) {
        add_product(r, output ? output : "", sources);
        return NULL;
    }
    r->linked = sources;
    if (!is_nvcc && has_word(&sources, "*.cu") && !has_word(words, "-lcudart*"))
        return pool_format(p,
                           "the Makefile links CUDA code with %s, and without CUDA's runtime\n"
                           "Link with nvcc, which adds it.",
                           tool);
    return NULL;
}

/* nvcc's own rules are the shell's, but for single quotes. */
static string_list shell_words(pool *p, const char *command)
{
    text plain = {0};
    char quote = 0;
    for (const char *c = command; *c; c++) {
        if (*c == quote || (!quote && strchr("'\"", *c)))
            quote = (char)(quote ? 0 : *c);
        else if (quote == '\'')
            text_append(&plain, "\\", 1);
        if (*c != '\'' || quote == '"')
            text_append(&plain, c, 1);
    }
    return nvcc_split(p, pool_keep(p, text_take(&plain)));
}

static const char *read_commands(reader *r, const char *printed)
{
    pool *p = r->memory;
    if (strstr(printed, FAILED)) {
        const char *reason = strstr(printed, "*** ");
        return reason
                   ? pool_format(p, "make stops: %.*s", (int)strcspn(reason + 4, "\n"), reason + 4)
                   : "make stops, or is still reading the Makefile after 10 s";
    }
    string_list commands =
        pool_split(p, pool_replace(p, pool_replace(p, printed, "\\\n", " "), "&&", "\n"), "\n;");
    if (commands.count > MOST_COMMANDS)
        return pool_format(p, "the Makefile runs more than %d commands", MOST_COMMANDS);
    for (size_t i = 0; i < commands.count; i++) {
        string_list words = shell_words(p, commands.items[i]);
        const char *mistake = read_command(r, &words);
        if (mistake)
            return mistake;
    }
    return r->linked.count ? NULL
                           : "the Makefile links no program\nIts first rule must build one, with "
                             "nvcc or gcc.";
}

static makefile_plan read_in_scratch(reader *r, const char *makefile)
{
    pool *p = r->memory;
    for (const char **name = r->names->items; *name; name++) {
        size_t size_bytes = 0;
        const char *bytes = file_read(p, pool_format(p, "%s/%s", path_folder(p, makefile), *name),
                                      FILE_LIMIT_BYTES, &size_bytes);
        // An editor on Windows ends its lines so, and make would take the CR for part of a name.
        const char *plain = bytes ? pool_replace(p, bytes, "\r\n", "\n") : NULL;
        plain = plain && text_starts_with(plain, "\xef\xbb\xbf") ? plain + 3 : plain;
        if (!plain || file_write(p, pool_format(p, "%s/%s", r->scratch, *name), plain))
            return (makefile_plan){STEP_BROKEN, .words = setup_cache_trouble(p, r->site)};
    }
    string_list command = {0};
    LIST_ADD(p, &command, "sh", "-c", DRY_RUN, r->scratch);
    step asked = tool_run(p, r->site, r->scratch, &command, NULL);
    if (asked.status != STEP_DONE)
        return (makefile_plan){asked.status, .words = asked.log};
    const char *mistake = read_commands(r, asked.log);
    return (makefile_plan){mistake ? STEP_REJECTED : STEP_DONE, mistake, r->linked};
}

makefile_plan makefile_read(pool *p, const setup *s, const char *makefile, const string_list *names,
                            build_request *request)
{
    reader r = {p, s, setup_scratch_folder(p, s), names, .request = request};
    if (!r.scratch)
        return (makefile_plan){STEP_BROKEN, .words = setup_cache_trouble(p, s)};
    makefile_plan plan = read_in_scratch(&r, makefile);
    folder_remove(r.scratch);
    return plan;
}

#include "grade/intake/names.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>

#include "base/alloc.h"
#include "course/port.h"

enum { GROUP_COUNT = 3 };

#define CANVAS_FILE "_([1-9][0-9]*_|text\\.html$|link\\.html$)"

/* The person's name precedes the match, the ID is its second group, and the file's name follows. */
static const struct {
    download_kind kind;
    const char *pattern;
} downloads[] = {{DOWNLOAD_MOODLE, "(_([0-9]+))?_assignsubmission_[a-z]+_?"},
                 {DOWNLOAD_CANVAS, "^(late_)?(anon_[a-z0-9]{5})" CANVAS_FILE},
                 {DOWNLOAD_CANVAS, "_(late_)?([1-9][0-9]*)" CANVAS_FILE}};

static bool matches(const char *name, const char *pattern, regmatch_t groups[GROUP_COUNT])
{
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_ICASE) != 0)
        return false;
    bool found = regexec(&compiled, name, GROUP_COUNT, groups, 0) == 0;
    regfree(&compiled);
    return found;
}

const char *name_search(const char *name, const char *pattern)
{
    regmatch_t groups[GROUP_COUNT];
    return matches(name, pattern, groups) ? name + groups[0].rm_so : NULL;
}

download_name name_in_download(pool *p, const char *name)
{
    regmatch_t at[GROUP_COUNT];
    for (size_t i = 0; strchr(name, '_') && i < COUNT_OF(downloads); i++) {
        if (!matches(name, downloads[i].pattern, at))
            continue;
        const char *person = pool_format(p, "%.*s", at[0].rm_so, name), *id = "";
        if (at[2].rm_so >= 0)
            id = pool_format(p, "%.*s", at[2].rm_eo - at[2].rm_so, name + at[2].rm_so);
        // In anonymous grading a code stands for both.
        return (download_name){downloads[i].kind, *person ? person : id, *person ? id : "",
                               name + at[0].rm_eo};
    }
    return (download_name){DOWNLOAD_NONE, "", "", name};
}

static name_likeness likeness_to(pool *p, const char *name, const char *file)
{
    const char *ending = strrchr(file, '.'), *stem = "";
    if (!strcasestr(name, pool_format(p, "%.*s", (int)strcspn(file, "-_ ."), file)))
        return NAME_UNRELATED;
    for (const char *c = file; c < ending; c++)
        stem = pool_format(p, ispunct((unsigned char)*c) ? "%s[-_ .]*" : "%s%c", stem, *c);
    const char *variant = "^%s([-_ ().0-9]|v[0-9]|final|new|fixed|\\%s)*(\\%s|\\.txt)$";
    const char *mention = "(^|[^a-z])%s([^a-z].*)?\\.(cu|c|cc|cpp|cxx)(\\.txt)?$";
    if (name_search(name, pool_format(p, variant, stem, ending, ending)))
        return NAME_VARIANT;
    return name_search(name, pool_format(p, mention, stem)) ? NAME_MENTIONS : NAME_UNRELATED;
}

/* The longest wins, so that fast-scan-1.cu is not taken for scan.cu. */
const exercise *name_exercise(pool *p, const course *c, const char *name, name_likeness *likeness)
{
    const exercise *best = NULL;
    for (size_t i = 0; i < c->exercises.count; i++) {
        const exercise *x = c->exercises.items[i];
        if (project_is_makefile(x->file))
            continue;
        bool is_exact = strcmp(name, x->file) == 0;
        name_likeness like = is_exact ? NAME_VARIANT : likeness_to(p, name, x->file);
        if (like && (is_exact || !best || strlen(x->file) > strlen(best->file))) {
            best = x;
            *likeness = like;
        }
        if (is_exact)
            break;
    }
    return best;
}

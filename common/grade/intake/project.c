#include "grade/intake/project.h"

#include <string.h>
#include <strings.h>

#include "base/files.h"
#include "course/port.h"
#include "grade/intake/names.h"

const char *project_own_name(pool *p, const handed_file *file)
{
    const char *name = name_in_download(p, path_name(file->name)).file;
    return name_search(name, "^makefile(-[0-9]+)?(\\.txt)?$") ? "Makefile" : name;
}

static bool lies_in_folder_of(pool *p, const handed_file *makefile, const exercise *x)
{
    return strcasecmp(path_name(path_folder(p, makefile->name)), path_folder(p, x->file)) == 0;
}

static bool is_for_another(pool *p, const course *c, const handed_file *makefile, const exercise *x)
{
    for (size_t i = 0; i < c->exercises.count && !lies_in_folder_of(p, makefile, x); i++)
        if (project_is_makefile(c->exercises.items[i]->file) &&
            lies_in_folder_of(p, makefile, c->exercises.items[i]))
            return true;
    return false;
}

static handed_files with_sources(pool *p, const handed_files *files, const handed_file *makefile)
{
    handed_files project = {0};
    *POOL_PUSH(p, project.items, project.count) = *makefile;
    const char *folder = path_folder(p, makefile->name);
    for (const handed_file *f = files->items; f < files->items + files->count; f++)
        if (strcmp(path_folder(p, f->name), folder) == 0 && project_takes(project_own_name(p, f)))
            *POOL_PUSH(p, project.items, project.count) = *f;
    return project;
}

handed_files project_choose(pool *p, const course *c, const handed_files *files, const exercise *x)
{
    handed_files best = {0};
    int best_rank = 0;
    for (const handed_file *f = files->items; f < files->items + files->count; f++) {
        if (f->is_aside || !project_is_makefile(project_own_name(p, f)) ||
            is_for_another(p, c, f, x))
            continue;
        handed_files project = with_sources(p, files, f);
        bool has_cuda = false;
        for (size_t i = 0; i < project.count; i++)
            has_cuda = has_cuda || text_ends_with(project.items[i].name, ".cu");
        int rank = 2 * lies_in_folder_of(p, f, x) + has_cuda;
        if (project.count > 1 && rank >= best_rank) {
            best = project;
            best_rank = rank;
        }
    }
    return best;
}

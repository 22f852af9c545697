#include "cli/workspace_tools.h"

#include "base/files.h"
#include "check/source_archive.h"

const char *workspace_template(cli *c, const char *name)
{
    return pool_format(&c->memory, "%s/setup/workspace/%s", c->site.common, name);
}

static const char *pack_source(const filler *f, size_t *size_bytes)
{
    pool *p = &f->owner->memory;
    const setup *s = &f->owner->site;
    const char *scratch = setup_scratch_folder(p, s);
    if (!scratch)
        cli_exit(STATUS_BROKEN, "%s", setup_cache_trouble(p, s));
    const char *archive = pool_format(p, "%s/source.tar.gz", scratch);
    const char *trouble = source_archive_write(p, s, archive, false);
    const char *bytes = trouble ? NULL : filler_read_source(f, archive, size_bytes);
    folder_remove(scratch);
    if (trouble)
        cli_exit(STATUS_BROKEN, "%s", trouble);
    return bytes;
}

void workspace_tools_add(filler *f, bool has_new_lessons)
{
    size_t size_bytes = 0;
    const char *archive = pack_source(f, &size_bytes);
    (has_new_lessons ? filler_update : filler_add)(f, "tools/warpup.tar.gz", archive, size_bytes);
    filler_copy(f, "tools/get-warpup.sh", workspace_template(f->owner, "get-warpup.sh"));
    filler_copy(f, ".github/workflows/check.yml", workspace_template(f->owner, "check.yml"));
}

/** @file workspace_tools.h
 *  @brief What lets a workspace check itself on a machine without Warpup, such as a CI runner. */
#pragma once
#include "cli/filler.h"

/** Adds `.github/workflows/check.yml`, and what that and `make` build Warpup from:
 *  `tools/get-warpup.sh` and `tools/warpup.tar.gz`, the course's source without solutions.
 *  With @p has_new_lessons, an archive that is there is updated, since it may lack them. */
void workspace_tools_add(filler *f, bool has_new_lessons);
/** @return The absolute path of the template @p name, of which a workspace gets a copy. */
const char *workspace_template(cli *c, const char *name);

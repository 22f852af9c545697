/** @file precompiled.h
 *  @brief Spares the host's compiler the headers at the top of a file, which are most of its work.
 *
 *  They are precompiled under a hash of their very text, as cudafe++ wrote it, and of the
 *  compiler's options. So no change to a header or a macro can go unnoticed. */
#pragma once
#include "base/pool.h"

/** Does what @p command does, which is cc1plus on the file @p path, as if that held @p source.
 *  @return false if it has done and printed nothing: the headers are not precompiled, or the
 *          compiler has things to say that it may put otherwise without them. */
bool precompiled_compile(pool *p, const string_list *command, const char *path, const char *source);

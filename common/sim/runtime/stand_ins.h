/** @file stand_ins.h
 *  @brief Notices when the host assigns to a `__device__` or `__constant__` variable. That changes
 *         only a stand-in in the host's memory, which no kernel sees. */
#pragma once
#include <stddef.h>

/** Remembers what the stand-in at @p symbol holds now. @p mangled must live for ever. */
void stand_ins_watch(const void *symbol, size_t size_bytes, const char *mangled);
/** Reports each one that has changed, once, at the launch of @p kernel_name that is in progress. */
void stand_ins_report(const char *kernel_name);

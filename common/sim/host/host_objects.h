/** @file host_objects.h
 *  @brief The bounds of the host's global variables and stack frames, for checking copies. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** @return Whether @p address is in a global or static variable, whose bounds are then set. */
bool host_global_find(uintptr_t address, uintptr_t *start, size_t *size_bytes);
/** @return If @p address is in a call's frame on this thread's stack: how many bytes lie between it
 *          and the end of that frame, which no local array can pass. Otherwise SIZE_MAX. */
size_t host_frame_room(uintptr_t address);

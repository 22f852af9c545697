/** @file addresses.h
 *  @brief The simulated address space.
 *
 *  It lies where Linux maps nothing unless asked, so the host faults on a device pointer without
 *  any reservation. Every buffer and array has a window of its own, far from the next, so an
 *  overrun never lands in a neighbour. */
#pragma once
#include <stdint.h>

/** Below this, an address is a null pointer with an offset. */
#define NULL_END 0x400000ULL

/** Device functions: a module's number, then a function's. */
#define FUNCTION_BASE 0x150000000000ULL
/** See #FUNCTION_BASE. */
#define FUNCTION_MODULE_SHIFT 24

/** The arguments of the running kernel. */
#define ARGUMENT_BASE 0x160000000000ULL

/** Generic addresses of shared memory. Shared addresses proper are their low 32 bits. */
#define SHARED_BASE 0x170000000000ULL
/** Each shared array has a window of this many address bits. */
#define SHARED_WINDOW_SHIFT 19
/** Where in its window an array begins. */
#define SHARED_WINDOW_START (1U << 17)
/** How many windows there are. The first stays empty. */
#define SHARED_WINDOWS (1U << (32 - SHARED_WINDOW_SHIFT))

/** Local memory: the depth of the call, then the window of a variable. */
#define LOCAL_BASE 0x180000000000ULL
/** See #LOCAL_BASE. */
#define LOCAL_DEPTH_SHIFT 27
/** See #LOCAL_BASE. */
#define LOCAL_WINDOW_SHIFT 21
/** Where in its window a variable begins. */
#define LOCAL_WINDOW_START (1U << 20)
/** How many variables of one function can have their address taken. */
#define LOCAL_WINDOWS (1U << (LOCAL_DEPTH_SHIFT - LOCAL_WINDOW_SHIFT))

/** Allocations and variables. */
#define GLOBAL_BASE 0x200000000000ULL
/** The end of all simulated addresses. */
#define GLOBAL_END 0x500000000000ULL

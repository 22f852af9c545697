/** @file c_linkage.h
 *  @brief Lets `.c` and `.cu` files call each other. */
#pragma once

/** nvcc compiles a `.cu` file as C++, which renames functions after their parameters. Put this
 *  before a declaration, and the function keeps its C name in both languages. */
#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE extern
#endif

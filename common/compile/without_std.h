/** @file without_std.h
 *  @brief nvcc reads this after its own headers, in the lean attempt of tool_compile(). It stops
 *         at once any source that could tell that parts of the C++ library are left out. */
#pragma GCC poison std __gnu_cxx __STDCPP_MATH_SPEC_FUNCS__

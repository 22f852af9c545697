/** @file without_half.h
 *  @brief nvcc reads this after its own headers, in the lean attempt of tool_compile(). A source
 *         that could tell that Thrust has left out the 16-bit floats gets an error about them. */
#pragma GCC system_header

/* There CUB 3.0 would take every type for a 16-bit float, and its sums would assert or be wrong. */
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
#error From sm_80 on, CUB needs its half types
#endif

#pragma GCC poison __CUDA_FP16_H__ __CUDA_BF16_H__
#pragma GCC poison hceil hfloor hrint htrunc hsqrt hrsqrt hrcp hlog hlog2 hlog10 hexp hexp2 hexp10
#pragma GCC poison hcos hsin htanh h2ceil h2floor h2rint h2trunc h2sqrt h2rsqrt h2rcp h2log h2log2
#pragma GCC poison h2log10 h2exp h2exp2 h2exp10 h2cos h2sin h2tanh

/* These are also good names for a local variable, so they are only taken, as they would be. */
/** @cond */
typedef struct __half half, nv_half;
typedef struct __half2 half2, nv_half2;
typedef struct __nv_bfloat16 nv_bfloat16;
typedef struct __nv_bfloat162 nv_bfloat162;
/** @endcond */

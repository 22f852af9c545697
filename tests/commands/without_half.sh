#!/usr/bin/env bash
# Thrust and CUB are first compiled without the 16-bit floats, and no source can tell.
source tests/commands/common.sh
cd "$work"
export WARPUP_CACHE=$work/cache

cat >main.cu <<'END'
#include <cub/warp/warp_reduce.cuh>
#ifdef INCLUDES
#include <cuda_fp16.h>
static_assert(cub::Traits<__half>::MAX_KEY, "CUB knows this type");
#endif
#ifdef CLASH
float half(float x);
#endif
__global__ void k(float *x)
{
    float half = 0.5f;
    *x = STORED;
}
int main() {}
END
expect_status 0 "$WARPUP" run -DSTORED=half main.cu
grep -rq without_half.h "$WARPUP_CACHE/compiles" || fail "main.cu was compiled the slow way"
expect_status 1 "$WARPUP" run -DSTORED=half+unknown main.cu
says 'main.cu:12: build-error: identifier "unknown" is undefined'
for value in 'half + float(__half(1.0f))' 'half + float(hsqrt(__half(4.0f)))'; do
    echo "#define STORED $value" >value.h
    expect_status 0 "$WARPUP" run -include value.h main.cu
done
expect_status 0 "$WARPUP" run -DSTORED=half -DINCLUDES main.cu
expect_status 1 "$WARPUP" run -DSTORED=half -DCLASH main.cu
says 'main.cu:7: build-error: "half" has already been declared'

# From sm_80 on, CUB takes every type for one of those that were left out, and cannot add an array.
cat >sum.cu <<'END'
#include <cub/thread/thread_reduce.cuh>
__global__ void k(float x)
{
    float values[] = {x, x, x, x};
    printf("sum %g\n", cub::ThreadReduce(values, cuda::std::plus<>()));
}
int main()
{
    k<<<1, 1>>>(2);
    return cudaDeviceSynchronize();
}
END
expect_status 0 "$WARPUP" run -arch=sm_90 sum.cu
says 'sum 8'

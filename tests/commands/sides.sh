#!/usr/bin/env bash
# With both sides compiled at once and the headers precompiled, the PTX and the messages are nvcc's.
source tests/commands/common.sh
mkdir "$work/my files"
cd "$work/my files"
export WARPUP_JOBS=2 WARPUP_CACHE="$work/my cache"

# same_as_nvcc STATUS ARGUMENT...: `run` prints the same as when it leaves the steps to nvcc.
same_as_nvcc() {
    WARPUP_JOBS=1 WARPUP_CACHE=$work/plain expect_status "$1" "$WARPUP" run "${@:2}"
    cat "$out" "$err" >"$work/expected"
    expect_status "$1" "$WARPUP" run "${@:2}"
    cat "$out" "$err" | diff "$work/expected" - || fail "the messages differ: ${*:2}"
}

# same_ptx FILE OPTION...: the object that was made last holds what nvcc makes by itself.
same_ptx() {
    local object
    object=$(find "$WARPUP_CACHE/objects" -type f -printf '%T@ %p\n' | sort -n | sed -n '$s/^[^ ]* //p')
    expect_status 0 "${WARPUP%/*}/warpup-nvcc" --extended-lambda -arch=compute_75 \
        -c "$PWD/$1" "${@:2}" -o nvcc.o
    expect_same_ptx "$object" nvcc.o
}

echo 'The name of an unnamed namespace depends on the first function that each side exports.'
cat >main.cu <<'END'
#include <stdio.h>
#ifdef __CUDA_ARCH__
#include "device only.h"
#elif defined(DISAGREE)
void only_on_the_host() {}
#endif
namespace {
template <class F> __global__ void each(F f) { f(threadIdx.x); }
__global__ void say()
{
#ifdef __CUDA_ARCH__
    printf("value %d\n", VALUE);
#endif
}
}
int main()
{
    int step = 3;
    each<<<1, 1>>>([=] __device__(int i) { printf("lambda %d\n", i + step); });
    say<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
END
echo '#define VALUE 1' >'device only.h'
for option in -DAGREE -DDISAGREE; do
    expect_status 0 "$WARPUP" run $option main.cu
    says 'lambda 3'
    says 'value 1'
    same_ptx main.cu $option
done
find "$WARPUP_CACHE/precompiled" -name '*.gch' -size +0 | grep -q . || fail "nothing is precompiled"

echo 'A header that only the device reads is watched.'
echo '#define VALUE 2' >'device only.h'
expect_status 0 "$WARPUP" run -DAGREE main.cu
says 'value 2'

echo 'Precompiled headers are used, and do no harm when they are damaged.'
gch=$(find "$WARPUP_CACHE/precompiled" -name '*.gch')
script "$work/tools/as" "cp \"\${@: -1}\" '$work/last.s'; exec '$(command -v as)' \"\$@\""
sed -i '1s/sh$/bash/' "$work/tools/as"
PATH=$work/tools:$PATH expect_status 0 "$WARPUP" run -DUSED main.cu
grep -q 'rest\.cpp' "$work/last.s" || fail "the host's side was compiled in full"
truncate -s 100000 "$gch"
expect_status 0 "$WARPUP" run -DDAMAGED main.cu
says 'value 2'
rm "$gch"

echo 'Every step says what it would under nvcc.'
cat >wrong.cu <<'END'
#warning from the preprocessor
__global__ void k(int *out)
{
    int unused_on_both_sides;
#ifdef __CUDA_ARCH__
    int unused_on_the_device;
    *out = DEVICE;
#endif
}
int main(int argc, char **)
{
    int few[2] = {0, 0};
    if (argc < sizeof few)
        return few[argc + 1] + HOST;
}
END
same_as_nvcc 1 -DHOST=0 -DDEVICE=0 wrong.cu
says 'from the preprocessor'
says unused_on_both_sides
says unused_on_the_device
says Wsign-compare
says 'wrong.cu:14: out-of-bounds'
same_as_nvcc 1 -DHOST=0 wrong.cu
says 'wrong.cu:7: build-error'
same_as_nvcc 1 wrong.cu
says 'wrong.cu:14: build-error'
same_as_nvcc 1 -DHOST=0 -DDEVICE=0 -Xcompiler -Werror=sign-compare wrong.cu
says 'wrong.cu:13: build-error'

echo 'With one job or one core, nvcc takes its steps one by one.'
core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
expect_status 0 env -u WARPUP_JOBS WARPUP_CACHE="$work/plain" taskset -c "$core" "$WARPUP" run main.cu
expect_absent "$work/plain/precompiled"

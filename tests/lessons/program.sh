#!/usr/bin/env bash
# program.sh LESSON [gpu|sim [FILE STAND_IN FLAG]]: the command in the lesson's README builds its
# whole program, without Warpup, and that program agrees with the C original. Another solution can
# stand in for one file, with the flag that it needs.
source tests/commands/common.sh
[ "${2:-sim}" = sim ] || skip_without_gpu
copy_course "$1"
cp "solutions/$1"/*.c* "$course/lessons/$1/"
cd "$course/lessons/$1"

# With no -r, read joins lines that end in a backslash.
# shellcheck disable=SC2162
read -a words < <(sed -n '/^\(nvcc\|cc\) /,$p' README.md) || fail 'README.md has no command'
program=${words[-1]}
if [ "${words[0]}" = cc ]; then
    expect_status 0 gcc "${words[@]:1}"
    expect_status 0 "./$program"
    exit
fi

[ $# -le 2 ] || cp "$4" "$3"
if [ "${2:-sim}" = gpu ]; then
    expect_status 0 "$NVCC" "${words[@]:1}" -L "$CUDA_LIB" "${@:5}"
    expect_status 0 "./$program"
    exit
fi

# There may be no card for -arch=native to look at.
words=("${words[@]/#-arch=native/-arch=sm_75}")
expect_status 0 "$NVCC" "${words[@]:1}" -L "$CUDA_LIB" "${@:5}"
mapfile -t sources < <(printf '%s\n' "${words[@]}" | grep -E '^-I|^-rdc|\.cu?$')
expect_status 0 "$WARPUP" run "${sources[@]}" "${@:5}"

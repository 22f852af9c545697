# shellcheck shell=bash
# What the tests of the warpup command share. They start at the top of the repository.
set -euo pipefail

root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
out=$work/stdout
err=$work/stderr

fail() {
    printf 'FAILED: %s\n' "$*"
    tail -n 80 "$out" "$err" 2>/dev/null
    exit 1
}

# expect_status STATUS COMMAND...: runs it, keeping what it prints in $out and $err.
expect_status() {
    local want=$1 got=0
    shift
    "$@" >"$out" 2>"$err" || got=$?
    [ "$got" -eq "$want" ] || fail "expected status $want, found $got: $*"
}

says() {
    grep -qF -- "$1" "$out" "$err" || fail "expected the words: $1"
}

never_says() {
    ! grep -qF -- "$1" "$out" "$err" || fail "did not expect the words: $1"
}

# refused WORDS ARGUMENT...: warpup takes the arguments for bad usage, and says so on stderr.
refused() {
    expect_status 2 "$WARPUP" "${@:2}"
    says "$1"
    [ ! -s "$out" ] || fail "an error went to stdout: $*"
}

# first KEY [FILE]: the first value under KEY in warpup's JSON, which has one member a line.
first() {
    sed -n "/^ *\"$1\": /{s///; s/,\$//; s/^\"\\(.*\\)\"\$/\\1/; p; q}" "${2:-$out}"
}

expect_first() {
    local got
    got=$(first "$1" "${3:-$out}")
    [ "$got" = "$2" ] || fail "expected the first $1 to be '$2', found '$got'"
}

expect_same() {
    cmp -s "$1" "$2" || fail "$1 differs from $2"
}

# expect_same_ptx OBJECT OBJECT
expect_same_ptx() {
    grep -aoz '\.version .*' "$1" >"$work/first.ptx" || true
    grep -aoz '\.version .*' "$2" >"$work/second.ptx" || true
    grep -qa '\.entry' "$work/first.ptx" || fail "there is no PTX in $1"
    diff -a "$work/first.ptx" "$work/second.ptx" >"$out" || fail "the PTX of $1 is not that of $2"
}

expect_present() {
    expect_status 0 ls -d "$@"
}

expect_absent() {
    local path
    for path in "$@"; do
        [[ ! -e $path && ! -L $path ]] || fail "$path should not exist"
    done
}

# script PATH COMMANDS: writes a stand-in for a tool.
script() {
    printf '#!/bin/sh\n%s\n' "$2" | install -D /dev/stdin "$1"
}

skip_without_gpu() {
    "$WARPUP" check 01 --solutions --backend gpu >"$out" 2>&1 || true
    if grep 'no GPU' "$out"; then
        exit 77
    fi
}

# copy_course LESSON...: makes an untouched course in $course, which warpup uses from then on.
copy_course() {
    course=$work/course
    mkdir -p "$course"/{lessons,solutions,.warpup/starters}
    ln -s "$root/common" "$course/common"
    for lesson in "$@"; do
        cp -r "$root/lessons/$lesson" "$course/lessons/"
        cp -r "$root/solutions/$lesson" "$course/solutions/"
        cp -r "$root/.warpup/starters/$lesson" "$course/.warpup/starters/"
        cp -r "$root/.warpup/starters/$lesson"/* "$course/lessons/$lesson/"
    done
    export WARPUP_COURSE=$course WARPUP_CACHE=$work/cache
}

# copy_exercises ID...: as copy_course, with only these exercises, of different lessons, and no demo.
copy_exercises() {
    local id
    copy_course "${@%/*}"
    for id in "$@"; do
        awk -v section="[exercise ${id#*/}]" '/^\[/ { skip = $0 != section && !/^\[shared/ } !skip' \
            "$root/lessons/${id%/*}/lesson.ini" >"$course/lessons/${id%/*}/lesson.ini"
    done
}

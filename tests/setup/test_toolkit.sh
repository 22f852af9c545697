#!/usr/bin/env bash
# How make chooses a toolkit, and what it says when it cannot. Nothing here uses the network.
# shellcheck source=tests/setup/common.sh
source tests/setup/common.sh

# expect_advice WORDS COMMAND...: the command exits 3 and ends with one line that has the words.
expect_advice() {
    local words=$1 status=0 output
    shift
    output=$("$@" 2>&1) || status=$?
    [[ $status == 3 && ${output##*$'\n'} == "warpup: "*"$words"* ]] ||
        fail "expected status 3 and '$words', found $status and '$output'"
}

test_only_a_changed_toolkit_rebuilds() {
    local build=$scratch/switch object=$scratch/switch/obj/common/base/alloc.o
    make BUILD="$build" NVCC="$(another_nvcc first)" "$object" >/dev/null
    make BUILD="$build" -q "$object" || fail "the same toolkit rebuilt an object"
    grep -qx "NVCC=$scratch/first" "$build/toolkit.conf" || fail "the choice was forgotten"
    [[ $(make BUILD="$build" NVCC="$(another_nvcc second)" "$object") == *"cc  "*alloc.o* ]] ||
        fail "another toolkit rebuilt nothing"
}

test_what_cannot_be_installed_gets_advice() {
    local setup=common/setup/toolkit.sh build=$scratch/broken
    expect_advice "not a working nvcc" $setup "$build" /no/such/nvcc
    expect_advice "g++ is missing" env PATH="$(path_without 'g[+][+]')" $setup "$build"
    expect_advice "no pip" env PATH="$(path_without 'nvcc|python3|pip3')" $setup "$build"
    expect_advice "pip" env PATH="$(path_without nvcc)" PIP_NO_INDEX=1 \
        PIP_FIND_LINKS="$scratch" $setup "$build"
    [[ ! -e $build/toolkit.conf && ! -e $build/tools/cuda ]] || fail "a failure left a toolkit"
}

test_an_old_nvcc_is_refused() {
    printf '#!/bin/sh\necho "Cuda compilation tools, release 11.5, V11.5.119"\n' >"$scratch/old"
    chmod +x "$scratch/old"
    expect_advice "CUDA 12 or later" common/setup/toolkit.sh "$scratch/broken" "$scratch/old"
}

test_clean_keeps_tools_and_other_peoples_files() {
    local build=$scratch/switch
    mkdir "$build/tools"
    make BUILD="$build" clean
    [[ -d $build/tools && ! -e $build/obj ]] || fail "clean left: $(ls "$build")"

    mkdir "$scratch/thesis"
    touch "$scratch/thesis/chapter"
    common/setup/toolkit.sh "$scratch/thesis" "$real_nvcc" >/dev/null
    make BUILD="$scratch/thesis" clean
    [[ -f $scratch/thesis/chapter ]] || fail "clean removed a file that was there before"
}

test_only_a_changed_toolkit_rebuilds
test_what_cannot_be_installed_gets_advice
test_an_old_nvcc_is_refused
test_clean_keeps_tools_and_other_peoples_files

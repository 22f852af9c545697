#!/usr/bin/env bash
# Finds or fetches a CUDA toolkit, and records it in BUILD/toolkit.conf for make and warpup.
# Usage: toolkit.sh BUILD [NVCC]
set -euo pipefail
# shellcheck source=common/setup/lib.sh
source "${BASH_SOURCE[0]%/*}/lib.sh"

readonly oldest_major=12
build=$1 requested=${2:-}
conf=$build/toolkit.conf

require_host_tools() {
    [[ $(uname -s) == Linux ]] ||
        fail "nvcc does not run on $(uname -s): use the dev container or WSL 2 (docs/setup.md)"
    local tool
    for tool in gcc g++ addr2line; do
        have "$tool" || fail "$tool is missing: install gcc, g++ and binutils" \
            "(apt install build-essential)"
    done
}

# Prints a version such as 13.0.88, or nothing if the argument is no working nvcc.
version_of() {
    { "$1" --version 2>/dev/null || true; } | sed -n 's/.*release .*, V\([0-9.]*\).*/\1/p'
}

is_usable() {
    local version
    version=$(version_of "$1")
    [[ -n $version && ${version%%.*} -ge $oldest_major ]]
}

fetch_nvcc() {
    install_wheels "$build" cuda "the CUDA 13.0 compiler" "run make NVCC=/path/to/nvcc"
    local root=$build/tools/cuda/nvidia/cu13
    # nvcc and the linker look for names that the wheels, which cannot hold links, leave out.
    [[ -e $root/lib64 ]] || ln -s lib "$root/lib64"
    [[ -e $root/lib/libcudart.so ]] || ln -s libcudart.so.13 "$root/lib/libcudart.so"
    nvcc=$root/bin/nvcc
    is_usable "$nvcc" || fail "$nvcc does not run here: run make NVCC=/path/to/nvcc"
}

# Sets `nvcc`: the one asked for, the one used last time, the one on PATH, or else our own.
choose_nvcc() {
    if [[ -n $requested ]]; then
        nvcc=$(command -v "$requested") && is_usable "$nvcc" && return
        fail "NVCC=$requested is not a working nvcc of CUDA $oldest_major or later:" \
            "name another, or leave NVCC out"
    fi
    nvcc=$(sed -n 's/^NVCC=//p' "$conf" 2>/dev/null) || true
    [[ $nvcc != */tools/cuda/nvidia/* ]] && is_usable "$nvcc" && return
    nvcc=$(command -v nvcc) && is_usable "$nvcc" && return
    fetch_nvcc
}

# Prints the folders that nvcc passes with -I or -L (the argument), one a line.
search_path() {
    "$nvcc" --dryrun -c -x cu /dev/null 2>&1 | grep -E '^#\$ (INCLUDES|LIBRARIES)=' |
        grep -o "\"-$1[^\"]*" | cut -c4- || true
}

# Prints the first of the folders on stdin that holds the file.
folder_with() {
    local folder
    while read -r folder; do
        [[ -e $folder/$1 ]] && realpath "$folder" && return
    done
    return 1
}

# Distributions that package CUDA put it where gcc looks anyway, so nvcc names no folder.
describe_toolkit() {
    local include lib
    include=$(folder_with cuda_runtime_api.h < <(search_path I && echo /usr/include)) ||
        fail "$nvcc has no cuda_runtime_api.h: install the toolkit's runtime headers (cudart-dev)"
    lib=$(folder_with libcudart.so < <(search_path L && echo "/usr/lib/$(gcc -dumpmachine)")) ||
        fail "$nvcc has no libcudart.so: install the toolkit's runtime (cudart-dev)"
    printf '%s\n' "FORMAT_VERSION=1" "NVCC=$nvcc" "NVCC_VERSION=$(version_of "$nvcc")" \
        "CUDA_INCLUDE=$include" "CUDA_LIB=$lib" "GCC_VERSION=$(g++ -dumpfullversion)"
}

# The usual cause of failure is a GCC newer than the toolkit knows.
require_working_compiler() {
    local log=$build/toolkit.log
    echo '__global__ void probe(void) {}' >"$build/probe.cu"
    "$nvcc" -arch=compute_75 -code=compute_75 -c "$build/probe.cu" -o "$build/probe.o" >"$log" 2>&1 ||
        fail "$nvcc cannot compile with g++ $(g++ -dumpfullversion) (see $log): put a GCC that" \
            "it supports first on PATH, or run make NVCC=/path/to/another/nvcc"
    rm -f "$build/probe.cu" "$build/probe.o" "$log"
}

require_host_tools
claim_build_folder "$build"
choose_nvcc
# nvcc finds its toolkit from the folder that it was called in, so a link to it must be followed.
[[ $(basename "$(realpath "$nvcc")") == nvcc ]] && nvcc=$(realpath "$nvcc")
description=$(describe_toolkit)
[[ -f $conf && $(<"$conf") == "$description" ]] && exit 0

require_working_compiler
echo "$description" >"$conf.$$"
mv "$conf.$$" "$conf"
echo "Using CUDA $(version_of "$nvcc"): $nvcc"

# shellcheck shell=bash
# What the set-up tests share. Sourced, not run.
set -euo pipefail
unset MAKEFLAGS MAKELEVEL MFLAGS
readonly real_nvcc=$NVCC
unset NVCC

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Prints a folder that has every command on PATH except those that match the regular expression.
path_without() {
    local folder
    folder=$(mktemp -d "$scratch/path.XXXXXX")
    local -a folders
    IFS=: read -ra folders <<<"$PATH"
    find "${folders[@]/%//}" -mindepth 1 -maxdepth 1 ! -type d 2>/dev/null |
        awk -F/ -v hidden="^($1)\$" '$NF !~ hidden && !seen[$NF]++' |
        xargs -d '\n' ln -s -t "$folder" || true
    echo "$folder"
}

# Prints the path of a new script that runs the real nvcc.
another_nvcc() {
    printf '#!/usr/bin/env bash\nexec %q "$@"\n' "$real_nvcc" >"$scratch/$1"
    chmod +x "$scratch/$1"
    echo "$scratch/$1"
}

#!/usr/bin/env bash
# Makes build/bin/warpup a link to a Warpup that has this workspace's lessons: the one on PATH, or
# else one that is built, once, from the source beside this script.
set -euo pipefail
cd "$(dirname "$0")/.."

archive=tools/warpup.tar.gz
courses=$(realpath -m "${WARPUP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/warpup}/courses")

use() {
    mkdir -p build/bin
    ln -sfn "$1" build/bin/warpup
    exit
}

# One that we built may come from an earlier archive, so it does not count here.
if installed=$(command -v warpup) && installed=$(realpath "$installed") &&
    [[ $installed != "$courses"/* && $installed != "$(pwd -P)"/build/* ]] &&
    "$installed" list >/dev/null 2>&1; then
    use "$installed"
fi

if [[ ! -f $archive ]]; then
    echo "warpup: $archive is missing: bring it back from git, or install Warpup" >&2
    exit 3
fi

# It is kept out of the workspace, which is handed in: the CUDA compiler alone takes 270 MB.
prefix=$courses/$(sha256sum <"$archive" | cut -c1-16)
if ! (cd / && "$prefix/bin/warpup" list >/dev/null 2>&1); then
    echo "Building Warpup in $prefix (once only)"
    mkdir -p "$prefix/source"
    tar -xzf "$archive" -C "$prefix/source" --strip-components=1 --no-same-owner
    # After a failure the source stays, with the logs that the message names.
    PATH=$prefix/bin:$PATH make -C "$prefix/source" install BUILD=build DESTDIR= PREFIX="$prefix" |
        sed '/^Installed /d'
    rm -rf "$prefix/source"
fi
use "$prefix/bin/warpup"

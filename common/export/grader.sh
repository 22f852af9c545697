# shellcheck shell=bash
# What the scripts of every bundle share. Sourced, not run. warpup.tar.gz lies beside it.
set -euo pipefail
umask 022

bundle=$(cd "${BASH_SOURCE[0]%/*}" && pwd)

# Student code may run as a user who cannot enter root's home.
if ((EUID == 0)); then
    builds=/opt/warpup
    export WARPUP_CACHE=/var/cache/warpup
else
    builds=${XDG_CACHE_HOME:-$HOME/.cache}/warpup/graders
    export WARPUP_CACHE=${builds%/*}
fi
prefix=$builds/$(sha256sum <"$bundle/warpup.tar.gz" | cut -c1-16)
warpup=$prefix/bin/warpup
# One compile of Thrust takes most of a small container's memory.
export WARPUP_JOBS=1 NO_COLOR=1
unset WARPUP_COURSE

# become_root VARIABLES COMMAND...: starts the command in this script's place, as root, if sudo
# asks for no password. Root can install bubblewrap, and has a sandbox to offer without it.
become_root() {
    if ((EUID != 0)) && sudo -n true 2>/dev/null; then
        exec sudo -n --preserve-env="$1" "${@:2}"
    fi
}

has() {
    [[ -x $(command -v "$1") ]]
}

has_cuda_13_0() {
    [[ $(nvcc --version 2>/dev/null) == *'release 13.0,'* ]]
}

apt_install() {
    ((EUID == 0)) && has apt-get && apt-get update -qq &&
        DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
}

install_packages() {
    if ! { has make && has g++ && has addr2line && has python3; } ||
        ! { [[ -x $warpup ]] || has_cuda_13_0 || python3 -m pip --version >/dev/null 2>&1; }; then
        apt_install build-essential ca-certificates python3 python3-pip || {
            echo 'warpup: the grader needs make, gcc, g++, binutils, python3 and pip' >&2
            return 3
        }
    fi
    has bwrap || apt_install bubblewrap || echo 'warpup: going on without bubblewrap' >&2
}

# Later versions of CUDA need more memory than some platforms give, and one version gives one grade.
build_warpup() {
    local source search=$PATH
    source=$(mktemp -d)
    tar -xzf "$bundle/warpup.tar.gz" -C "$source" --strip-components=1 --no-same-owner
    if ! has_cuda_13_0; then
        # Where it finds no nvcc that works, make fetches the pinned wheels of 13.0.
        mkdir "$source/no-nvcc"
        ln -s /bin/false "$source/no-nvcc/nvcc"
        search=$source/no-nvcc:$search
    fi
    # A warning that is new in the platform's compiler must not stop a class from being graded.
    PATH=$search:$prefix/bin make -C "$source" install BUILD=build DESTDIR= NVCC= PREFIX="$prefix" \
        SOLUTIONS=no EXTRA_CFLAGS=-Wno-error || {
        tail -n 20 "$source"/build/*.log "$source"/build/tools/*.log >&2 2>/dev/null || true
        return 3
    }
    rm -rf "$source"
}

set_up() {
    install_packages
    [[ -x $warpup ]] || build_warpup
}

# compile_ahead ASSIGNMENT: fills the cache with the drivers, judges and starters. It fails if an
# exercise cannot be judged, so that the teacher hears of it before a student does.
compile_ahead() {
    "$warpup" grade --one "$prefix/lib/warpup/lessons" --assignment "$1" >/dev/null
    echo 'Compiled the drivers, judges and starters.'
}

# fingerprint FOLDER: for the seed. The same files then get the same grade, but an answer that was
# edited to repeat what its last feedback showed meets other cases.
fingerprint() {
    (cd "$1" && find . -name .git -prune -o -type f -print0 | LC_ALL=C sort -z |
        xargs -0r sha256sum --) | sha256sum | cut -c1-16
}

# grade TIME-LIMIT SUBMISSION OPTION...: stops in good time, counting from the script's start, since
# a platform that ends the script throws the result away. What was not reached then needs review.
grade() {
    local seconds=$(($1 - $1 / 20 - SECONDS)) status=0
    timeout --kill-after=2 $((seconds > 0 ? seconds : 1)) \
        "$warpup" grade --one "$2" --sandbox auto "${@:3}" || status=$?
    ((status != 124)) || echo "warpup: grading was stopped before the limit of $1 s" >&2
    return "$status"
}

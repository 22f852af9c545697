#!/usr/bin/env bash
# Copies the course's source, with pristine starters, out of a clone or an installation. It asks
# git nothing, so a lesson that was never committed comes along.
# Usage: source.sh [--without-tests] [--without-solutions] ARCHIVE.tar.gz|NEW-FOLDER
set -euo pipefail
# shellcheck source=common/setup/lib.sh
source "${BASH_SOURCE[0]%/*}/lib.sh"
export LC_ALL=C
umask 022

root=$(realpath "${WARPUP_COURSE:-${BASH_SOURCE[0]%/*}/../..}")
warpup=$(realpath -m "${WARPUP_PROGRAM:-${BASH_SOURCE[0]%/*}/../../build/bin/warpup}")
with_tests=yes with_solutions=yes
while (($# > 1)); do
    case $1 in
    --without-tests) with_tests= ;;
    # The tests hold right answers too.
    --without-solutions) with_tests='' with_solutions= ;;
    *) fail "source.sh has no option $1" ;;
    esac
    shift
done
destination=$(realpath -m -- "${1:?name an archive or a folder}")

# Prints the files and folders at the top that belong in the copy, each followed by a NUL.
list_parts() {
    local part parts=(Makefile README.md LICENSE .gitignore .gitattributes .clangd .devcontainer benchmarks
        common docs)
    [[ -z $with_tests ]] || parts+=(tests .ci .clang-format .clang-tidy)
    for part in lessons/*/lesson.ini; do
        part=${part%/*}
        parts+=("$part" ${with_solutions:+"solutions/${part#*/}"})
    done
    for part in "${parts[@]}"; do
        [[ ! -e $part ]] || printf '%s\0' "$part"
    done
}

# Leaves out what editors, compilers and patches leave behind: a backup may hold an answer.
list_files() {
    local parts
    mapfile -d '' parts < <(list_parts)
    find -L "${parts[@]}" \( -path '*/.*' -o -name __pycache__ \) -prune -o -type f \
        ! -name '*~' ! -name '#*#' ! -name '*.bak' ! -name '*.orig' ! -name '*.rej' \
        ! -name '*.save' ! -name '*.o' -print0
}

remove_built_programs() {
    local file magic
    while IFS= read -rd '' file; do
        IFS= read -rn 4 -d '' magic <"$file" || true
        [[ $magic != $'\177ELF' ]] || rm "$file"
    done < <(find "$1/lessons" -type f \( -perm /111 -o ! -name '*.*' \) -print0)
}

# A benchmark's own versions, such as a sum with CUB, come close to the answers to exercises.
remove_benchmark_versions() {
    local list file
    for list in "$1"/lessons/*/harness/bench.ini; do
        [[ -f $list ]] || continue
        while read -r file; do
            [[ $file == lessons/*/harness/* && $file != */starters/* && $file != *..* ]] || continue
            grep -qF -- "$file" "$1"/lessons/*/lesson.ini || rm -f "$1/$file"
        done < <(awk '/^\[/ { is_version = /^\[version / } /^[^ \t#]/ { is_link = /^link[ \t]*=/ }
            is_version && is_link && !/^[ \t]*#/ { gsub(/[= \t\r]+/, "\n"); print }' "$list")
    done
}

# Some budgets are ratios to what a solution spends, so that stays behind in its place.
record_references() {
    grep -qw reference < <(grep -hv '^\(#\|hint\|advice\)' "$root"/lessons/*/lesson.ini | grep '<=') || return 0
    (cd "$root" && WARPUP_COURSE=$root "$warpup" try --record-in "$1")
}

copy_source() {
    local copy=$1 starters lesson makefile
    mkdir -p "$copy"
    (cd "$root" && list_files | tar --null --files-from=- --dereference --hard-dereference -cf -) |
        tar -xf - -C "$copy" --no-same-owner
    chmod -R u+w,a+rX,go-w "$copy"
    remove_built_programs "$copy"
    [[ -n $with_solutions ]] || remove_benchmark_versions "$copy"
    [[ -n $with_solutions ]] || record_references "$copy"
    for starters in "$root"/.warpup/starters/*/; do
        lesson=$copy/lessons/$(basename "$starters")
        [[ -d $lesson ]] || continue
        # Whatever else lies beside a Makefile is somebody's answer.
        for makefile in "$starters"*/Makefile; do
            [[ ! -f $makefile ]] || find "$lesson/$(basename "${makefile%/*}")" -maxdepth 1 \
                -regextype posix-extended -regex '.*\.(c|cu|cpp|cc|h|cuh|mk)' -delete 2>/dev/null || true
        done
        cp -R "$starters"* "$lesson"
    done
    for starters in "$copy"/lessons/*/harness/starters; do
        [[ ! -d $starters ]] || cp -pR "$starters/." "$starters/../.."
    done
}

if [[ $destination != *.tar.gz ]]; then
    [[ ! -e $destination || -z $(ls -A "$destination") ]] || fail "$destination is not empty"
    copy_source "$destination"
    exit
fi

name=warpup-$(course_version "$root")
mkdir -p "${destination%/*}/"
scratch=$(mktemp -d "$destination.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
copy_source "$scratch/$name"
tar -C "$scratch" --sort=name --owner=0 --group=0 --numeric-owner \
    ${SOURCE_DATE_EPOCH:+"--mtime=@$SOURCE_DATE_EPOCH"} -cf - "$name" | gzip -n >"$scratch/archive"
mv -T "$scratch/archive" "$destination"

#!/usr/bin/env bash
# Keeps a pristine copy of each starter in .warpup/starters/, since students edit the only one that
# a clone has. Each lesson's harness/starters.sha256 says what is pristine.
# Usage, from the top of the course: starters.sh [--list]
set -euo pipefail

kept_folder=.warpup/starters

# Joins the lessons' lists into one for sha256sum, with paths from the top.
print_list() {
    local list
    for list in lessons/*/harness/starters.sha256; do
        [[ ! -f $list ]] || sed "s|  |  ${list%harness/*}|" "$list"
    done
}

has_hash() {
    [[ $(sha256sum) == "$1  -" ]]
}

# A file that was edited before `make` first saw it is still whole in git's history.
print_pristine() {
    local hash=$1 file=$2 commit
    if [[ -f $file ]] && has_hash "$hash" <"$file"; then
        cat "$file"
        return
    fi
    for commit in $(git log --all --format=%H -- "$file" 2>/dev/null); do
        if git show "$commit:./$file" 2>/dev/null | has_hash "$hash"; then
            git show "$commit:./$file"
            return
        fi
    done
    return 1
}

if [[ ${1:-} == --list ]]; then
    print_list
    exit
fi
print_list | sed "s|  lessons/|  $kept_folder/|" | sha256sum --check --status 2>/dev/null && exit

while read -r hash file; do
    kept=$kept_folder/${file#lessons/}
    [[ -d ${file%/*} ]] || continue
    [[ -f $kept ]] && has_hash "$hash" <"$kept" && continue
    # Nobody edits a course that cannot be written, so its starters need no copies.
    mkdir -p "${kept%/*}" 2>/dev/null || exit 0
    if print_pristine "$hash" "$file" >"$kept.$$"; then
        mv "$kept.$$" "$kept"
    else
        rm "$kept.$$"
        echo "warpup: $file was edited before a copy was kept, so reset cannot bring it back" >&2
    fi
done < <(print_list)

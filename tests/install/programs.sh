#!/usr/bin/env bash
# In a workspace with only one lesson, the command on that lesson's page builds its whole program.
source tests/install/common.sh
export PATH=${real_nvcc%/*}:$PATH

for lesson in lessons/*/lesson.ini; do
    lesson=$(basename "${lesson%/*}")
    expect_status 0 "$WARPUP" init "$work/$lesson" --lessons "$lesson"
    expect_no_dead_links "$work/$lesson"
    cd "$work/$lesson/lessons/$lesson"
    # A starter's mistake may be that it does not build.
    for starter in "$root/.warpup/starters/$lesson"/*; do
        cp -r "$root/solutions/$lesson/${starter##*/}" .
    done
    command=$(awk '/^(nvcc|cc) .*(main\.c|\\$| -o )/ { on = 1 } on { print; if (!/\\$/) exit }' README.md)
    [[ -n $command ]] || fail "$lesson shows no command"
    expect_status 0 bash -c "${command/-arch=native/-arch=sm_75}"
done

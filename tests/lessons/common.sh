# shellcheck shell=bash
# What the tests of a page share. Sourced, not run, with an exercise's ID as the first argument.
source tests/commands/common.sh
id=$1

# blocks LANGUAGES FILE...: the lines of those fenced blocks.
blocks() {
    sed -En "/^\`\`\`($1)\$/,/^\`\`\`\$/p" "${@:2}"
}

# expect_within FILE: each line of stdin is in FILE, indentation aside. '...' stands for a gap.
expect_within() {
    local line
    while read -r line; do
        [[ $line == *... || $line == '```'* ]] || grep -qF -- "$line" "$1" ||
            fail "the page or debrief of $id shows a line that is not real: $line"
    done
}

# shellcheck shell=bash
# What the conformance tests share. They start at the top of the repository.
# shellcheck source=tests/commands/common.sh
source tests/commands/common.sh

report=$work/report.json

# run_expecting STATUS ARGUMENT...: runs a program on the simulator, or on $BACKEND.
run_expecting() {
    local status=$1
    shift
    expect_status "$status" "$WARPUP" run --backend "${BACKEND:-sim}" --report "$report" -O2 "$@"
}

expect_output() {
    diff "$1" "$out" || fail "the output differs from $1"
}

is_cuda_12() {
    grep -q '^NVCC_VERSION=12' "$BUILD_DIR/toolkit.conf"
}

# The recordings are of CUDA 13. For a launch of a bad shape, 12 returns another error.
expect_recorded() {
    if is_cuda_12; then
        sed -i '/: invalid configuration/!s/cudaErrorInvalidConfiguration/cudaErrorInvalidValue/g' "$out"
    fi
    expect_output "$1"
}

# expect_fault FILE KINDS: the first finding is of one of the KINDS, parted by |, on a marked line.
expect_fault() {
    local kind line
    kind=$(first kind "$report")
    line=$(first line "$report")
    [[ "|$2|" == *"|$kind|"* ]] || fail "expected $2, found '$kind'"
    expect_first file "$1" "$report"
    sed -n "${line}p" "$1" | grep -q '// FAULT' || fail "line $line is not marked"
}

# launches KEY...: a row for each launch in the report, with those keys in the report's order.
launches() {
    local keys
    keys=$(IFS='|' && echo "$*")
    awk -F'": ' -v keys="\"($keys)\$" '$1 ~ keys {
        gsub(/[",]/, "", $2)
        printf "%s%s", $1 ~ /kernel$/ ? (started++ ? "\n" : "") : "\t", $2
    } END { print "" }' "$report"
}

if [ "${BACKEND:-sim}" = gpu ]; then
    skip_without_gpu
fi

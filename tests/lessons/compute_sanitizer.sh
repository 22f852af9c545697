#!/usr/bin/env bash
# compute_sanitizer.sh ID: on a GPU, NVIDIA's four tools find nothing in the reference solution.
source tests/commands/common.sh
id=$1
skip_without_gpu
command -v compute-sanitizer >/dev/null || { echo "skipped: no compute-sanitizer" && exit 77; }

check=("$WARPUP" check "$id" --solutions --backend gpu --timeout 300)
expect_status 0 "${check[@]}" # So that the compiler does not run under the tools.
if [ ! -f "solutions/$id.cu" ]; then
    echo "skipped: the exercise is plain C"
    exit 77
fi

# A refused call is the simulator's to judge: one exercise provokes some on purpose.
for tool in memcheck racecheck initcheck synccheck; do
    expect_status 0 compute-sanitizer --tool $tool --target-processes all --report-api-errors no \
        --log-file "$work/$tool" "${check[@]}"
    cat "$work/$tool"
    grep -Eq 'SUMMARY: 0 (errors|hazards)' "$work/$tool" || fail "$tool found something"
done

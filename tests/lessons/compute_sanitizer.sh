#!/usr/bin/env bash
# compute_sanitizer.sh ID: on a GPU, NVIDIA's four tools find nothing in the reference solution.
# With a wrong answer's name too, they must find something, which shows that they see the program.
source tests/commands/common.sh
id=$1 answer=${2:-}
skip_without_gpu
command -v compute-sanitizer >/dev/null || { echo "skipped: no compute-sanitizer" && exit 77; }
[[ -f solutions/$id.cu || -d solutions/$id ]] || { echo "skipped: the exercise is plain C" && exit 77; }

mkdir -p "$work/from/${id%/*}"
cp -r "solutions/${id%/*}" "$work/from"
[ -z "$answer" ] || tests/lessons/answers.py "$id/$answer" --print >"$work/from/$id.cu"
check=("$WARPUP" check "$id" --from "$work/from" --backend gpu --timeout 300)
expect_status 0 "${check[@]}" # So that the compiler does not run under the tools.

# A refused call is the simulator's to judge: one exercise provokes some on purpose.
# Without padding, a read just past one buffer can land in the next, and memcheck lets it pass.
for tool in 'memcheck --padding 32' racecheck initcheck synccheck; do
    read -ra options <<<"$tool"
    compute-sanitizer --tool "${options[@]}" --target-processes all --report-api-errors no \
        --log-file "$work/log" "${check[@]}" >"$out" 2>"$err" || true
    head -n 40 "$work/log"
    if grep -q 'Dynamic Parallelism is not supported' "$work/log"; then
        echo "$tool cannot follow kernels that launch kernels" && continue
    fi
    if [ -n "$answer" ] && grep -Eq 'SUMMARY: [1-9]' "$work/log"; then
        exit 0
    fi
    grep -Eq 'SUMMARY: 0 (errors|hazards)' "$work/log" || fail "$tool found something"
    says "passed  $id"
done
[ -z "$answer" ] || fail "no tool found the mistake"

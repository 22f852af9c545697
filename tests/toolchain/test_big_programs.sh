#!/usr/bin/env bash
# Suppressions, limits, the progress line and gcc's form, under run and in a program by itself.
source tests/commands/common.sh
cd "$work"
scenes=$root/tests/toolchain/scenes.cu
for _ in {1..150}; do echo 'cudaMemset(NULL, 0, 4);'; done >many_lines.inc
expect_status 0 "${WARPUP%/*}/warpup-nvcc" -I. -c "$scenes"
expect_status 0 "${WARPUP%/*}/warpup-nvcc" scenes.o -o scenes
overrun=$(grep -n '// overrun$' "$scenes" | cut -d: -f1)

# both STATUS NAME VALUE SCENE...: with run's option, and then with the variable of the same name.
both() {
    local variable=WARPUP_${2^^}
    expect_status "$1" "$WARPUP" run "--$2" "$3" scenes.o -- "${@:4}"
    mv "$err" from-run
    expect_status "$1" env "${variable//-/_}=$3" ./scenes "${@:4}"
}

both_say() {
    says "$1"
    grep -qF -- "${2:-$1}" from-run || fail "expected from run: ${2:-$1}; found $(cat from-run)"
}

rules() {
    printf '%s\r\n' '# A comment' 'warpup-suppressions 1' '' "$@" >rules.txt
}

both 1 mute leak mistakes
both_say 'out-of-bounds:'
both_say 'warpup: 1 finding suppressed: 1 leak'
never_says 'never freed'
both 0 mute leak,out-of-bounds mistakes
both_say 'warpup: 2 findings suppressed: 1 out-of-bounds, 1 leak'
expect_status 0 env WARPUP_MUTE=leak,out-of-bounds "$WARPUP" run --report r.json scenes.o -- mistakes
expect_first leak 1 r.json

# The line is shared by two kernels, and a rule for one must not hide the other's mistake.
rules leak 'out-of-bounds kernel first # Known.'
both 1 suppressions rules.txt mistakes
both_say 'The kernel is second'
both_say '2 findings suppressed'
rules 'leak file toolchain/*.cu' "* file scenes.cu:$overrun"
both 0 suppressions rules.txt mistakes
rules leak 'race line 4'
refused "rules.txt:5: expected 'file' or 'kernel'" run --suppressions rules.txt scenes.o
expect_status 3 env WARPUP_SUPPRESSIONS=rules.txt ./scenes spin
says 'WARPUP_SUPPRESSIONS: rules.txt:5:'
never_says 'done'
refused 'Did you mean leak?' run --mute leaks scenes.o
expect_status 139 env WARPUP_MUTE=host-access ./scenes host-access
says 'host-access:'
says 'could not go on'

both 1 instruction-limit 10000 spin 100000
both_say "the simulator's limit, and need not be a mistake of yours"
both_say 'with WARPUP_INSTRUCTION_LIMIT=0' 'with --instruction-limit 0'
both 0 instruction-limit 0 spin 100000
both 1 host-limit 1 host-loop
both_say 'with WARPUP_HOST_LIMIT=0' 'with --host-limit 0'
both 1 device-memory 1 memory 1025
both_say 'with WARPUP_DEVICE_MEMORY=GIB' 'with --device-memory GIB'
expect_status 0 env WARPUP_DEVICE_MEMORY=2 ./scenes memory 1025
expect_status 1 "$WARPUP" run --timeout 1 scenes.o -- sleeps
says 'the limit that --timeout set'
expect_status 1 ./scenes recursion 1024
says "A thread has 1024 bytes of stack"
expect_status 0 ./scenes recursion 32768

# At this limit a line is examined after 20,000 launches, and only a loop that is stuck is stopped.
export WARPUP_INSTRUCTION_LIMIT=100000
expect_status 0 ./scenes steps 30000
expect_status 0 ./scenes converges 1
expect_status 1 ./scenes pinned-flag
says 'it now changes nothing'
expect_status 1 ./scenes converges 0
says 'it now changes nothing'
says 'with WARPUP_INSTRUCTION_LIMIT=0'
expect_status 1 env WARPUP_SIM_STRICT=1 ./scenes steps 30000
says "Warpup's limit for a lesson's code"
unset WARPUP_INSTRUCTION_LIMIT

# The patterns of $gcc in VS Code's C/C++ extension, and of the gcc-problem-matcher action.
matchers=('^(.*?):(\d+):(\d*):?\s+(?:fatal\s+)?(warning|error):\s+(.*)$'
    '^(.*):(\d+):(\d+):\s+(?:fatal\s+)?(warning|error):\s+(.*)$')
expect_matches() {
    local pattern
    for pattern in "${matchers[@]}"; do
        [ "$(cat "${@:2}" | grep -cP "$pattern")" -eq "$1" ] || fail "expected $1 of $pattern"
    done
}
both 1 format gcc mistakes
both_say "$scenes:$overrun:5: error: out-of-bounds: thread 0"
expect_matches 4 from-run "$err"
both 1 format gcc many
expect_matches 300 from-run "$err"
both 1 format text many
both_say '... and 140 more'
both_say 'with WARPUP_FORMAT=gcc' 'with --format gcc'
expect_matches 0 from-run "$err"
echo 'int main(void) { return missing; }' >broken.c
expect_status 1 "$WARPUP" run --format gcc broken.c
expect_matches 1 "$err"

# No setting reaches a check or a grade.
rules '*'
mkdir student
sed '/cudaFree/d' "$root"/solutions/03-*/copy-back.cu >student/copy-back.cu
install -D student/copy-back.cu from/03-device-memory/copy-back.cu
muted=(env WARPUP_{,SIM_}MUTE=leak WARPUP_{,SIM_}SUPPRESSIONS="$work/rules.txt")
expect_status 1 "${muted[@]}" "$WARPUP" check 03/copy-back --from from --format gcc
expect_matches 1 "$out"
says 'error: leak:'
expect_status 0 "${muted[@]}" "$WARPUP" grade --one student --lessons 03/copy-back --sandbox none \
    --format json --out grade.json
expect_first kind leak grade.json

# The line leaves the cursor where it was, and is erased before the program prints again.
type -P script >/dev/null || exit 77
TERM=xterm command script -qec './scenes slow 1000' /dev/null >"$out" </dev/null
grep -qP '^Working: (\e7\e\[\?7l\e\[Kspin: \d+ of 1000 blocks done, \d+ s\e\[\?7h\e8|\e\[K)+done 0' "$out" ||
    fail "expected a progress line, found $(cat -v "$out")"
says $'\e8\e[Kdone 0'
grep -qP 'spin: [1-9]\d* of' "$out" || fail "no block was counted"
TERM=xterm expect_status 0 ./scenes slow 1000
says 'Working: '
! grep -qP '\e|blocks done' "$err" || fail "the progress line reached a file"

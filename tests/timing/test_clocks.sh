#!/usr/bin/env bash
# Timing launches by a clock of the host gets one note, and other uses of a clock get none.
source tests/conformance/common.sh

scenes=tests/timing/clocks.cu
expect_status 0 "${WARPUP%/*}/warpup-nvcc" "$scenes" -lgomp -o "$work/program"
while read -r scene; do
    expect_status 0 "$work/program" "$scene"
    wanted=$(grep -n "// NOTE $scene\$" "$scenes" | cut -d: -f1 || true)
    found=$(sed -nE 's/.*clocks.cu:([0-9]+): note: suspicious: launches are timed.*/\1/p' "$err")
    [ "$found" = "$wanted" ] || fail "$scene: expected a note at '$wanted', found '$found'"
    if [ "$scene" = unwaited ]; then
        says 'nothing has waited'
    else
        never_says 'nothing has waited'
    fi
done < <(sed -nE 's/^ *SCENE\("(.*)"\)/\1/p' "$scenes")

#!/usr/bin/env bash
# same_ptx.sh ID...: what `check` compiles of a solution holds the PTX that nvcc makes by itself, and
# after an edit the headers that were precompiled serve again.
source tests/commands/common.sh
export WARPUP_JOBS=2
for id in "$@"; do
    (
        copy_exercises "$id"
        cd "$course"
        cp "solutions/$id.cu" "lessons/$id.cu"
        expect_status 0 "$WARPUP" check "$id"
        find "$WARPUP_CACHE/precompiled" -name '*.gch' -size +0 | grep . >"$work/before"
        rm -r "$WARPUP_CACHE/answers"
        echo '__global__ void edit(int *x) { *x = 1; }' >>"lessons/$id.cu"
        expect_status 0 "$WARPUP" check "$id"
        find "$WARPUP_CACHE/precompiled" -name '*.gch' | expect_same - "$work/before"

        copy=$(find "$WARPUP_CACHE/answers" -name "${id#*/}.cu")
        entry=$(grep -lF "$copy" "$WARPUP_CACHE"/compiles/*[0-9a-f])
        object=$WARPUP_CACHE/objects/$(head -n 1 "$entry")
        grep -qF /compile/without_ "$entry" || fail "$id was compiled with all of its headers"
        grep -qa 'rest\.cpp' "$object" || fail "the host's side of $id was compiled in full"
        expect_status 0 "${WARPUP%/*}/warpup-nvcc" --extended-lambda -arch=compute_75 -c "$copy" \
            -I "$course/lessons/${id%/*}" -I "$root/common/include" -I "$root/common" -o "$work/nvcc.o"
        expect_same_ptx "$object" "$work/nvcc.o"
        rm -r "$course" "$WARPUP_CACHE"
    )
done

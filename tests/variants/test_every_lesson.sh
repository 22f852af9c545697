#!/usr/bin/env bash
# Every passage of every exercise is still where its .variants file says, and only `mend` exercises
# may do without. No variant is compiled.
source tests/commands/common.sh

expect_status 0 "$WARPUP" init "$work/all" --student student-001 --solutions
expect_status 0 "$WARPUP" list --format json
python3 -c '
import json, pathlib, sys
for x in json.load(open(sys.argv[1]))["exercises"]:
    is_labelled = "for student-001." in pathlib.Path(sys.argv[2], x["file"]).read_text()
    assert is_labelled == x["has_variants"], x["id"]
    assert x["has_variants"] or x["kind"] == "mend", x["id"] + " needs variants: see docs/variants.md"
' "$out" "$work/all"
[ -z "$(find "$work/all" -name '*.variants')" ] || fail 'the workspace holds other alternatives'

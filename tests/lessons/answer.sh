#!/usr/bin/env bash
# answer.sh tests/answers/LESSON/EXERCISE/FILE: the verdict is the one that the file's comments give.
source tests/commands/common.sh
answer=$1
id=$(dirname "${answer#tests/answers/}")
want=$(sed -n '1s|^// Expect \([a-z-]*\):.*|\1|p' "$answer")
[ -n "$want" ] || fail "$answer must begin with '// Expect KIND: why'"

expect_status 0 "$WARPUP" list "$id" --format json
file=$(first file)
install -D -m 644 "$answer" "$work/$file"
check=("$WARPUP" check "$id" --from "$work/lessons" --backend sim --format json)

if [ "$want" = passed ]; then
    expect_status 0 "${check[@]}"
    expect_first score "$(first max_score)"
    exit
fi
expect_status 1 "${check[@]}"
expect_first kind "$want"
case $want in
leak | race | out-of-bounds | bad-* | divergent-barrier | over-budget)
    (($(first score) < $(first max_score))) || fail "a near miss has full marks"
    ;;
*) expect_first score 0 ;;
esac
says "$(sed -n 's|^// Says: ||p' "$answer")"
line=$(sed -n '\|// FAULT$|=' "$answer")
[ -z "$line" ] || expect_first line "$line"

#!/usr/bin/env bash
# watch checks on every save, takes keys, and moves on after a pass.
source tests/commands/common.sh
first=01-host-particles/frame-time.c second=03-device-memory/unallocated-host.cu
copy_exercises "${first%.c}" "${second%.cu}"
cd "$course"

mkfifo "$work/keys"
"$WARPUP" watch <"$work/keys" >"$out" 2>"$err" &
watcher=$!
trap 'kill "$watcher" 2>/dev/null || true; rm -rf "$work"' EXIT
exec 3>"$work/keys"

# await WORDS: the limit only ends a test that would hang.
await() {
    for _ in {1..3000}; do
        ! grep -qF -- "$1" "$out" || return 0
        kill -0 "$watcher" 2>/dev/null || break
        sleep 0.1
    done
    says "$1"
}

await "Watching lessons/$first"
says wrong-result
echo h >&3
await 'Hint 1 of 3'

echo 'A save in place, and one that replaces the file.'
echo 'this is no C' >>"lessons/$first"
await build-error
cp "solutions/$first" "$work/draft"
mv "$work/draft" "lessons/$first"
await "Watching lessons/$second"
says "$(sed -n '1s/^# //p' "solutions/${first%.c}.md")"
says '1 of 2 exercises passed'

echo 'It goes on when stdin ends, and stops when the course does.'
exec 3>&-
cp "solutions/$second" "lessons/$second"
await 'You have finished'
wait "$watcher" || fail 'watch failed'
never_says $'\e'

echo 'It stays with a finished exercise that is named.'
expect_status 0 "$WARPUP" watch "${first%.c}" <<<q
says "Watching lessons/$first"

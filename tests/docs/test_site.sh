#!/usr/bin/env bash
# The site has a page for each kind of finding, and takes exercises in their manifest's order.
source tests/commands/common.sh
command -v python3 >/dev/null || exit 77
cd "$work"
mkdir -p docs lessons/01-a solutions/01-a

cat >README.md <<'END'
# Front

**`a` is bold**, "`b` is quoted", and `**c = "d"**` is code.
END
echo '# Overview' >lessons/01-a/README.md
printf '[exercise zebra]\n[exercise ant]\n' >lessons/01-a/lesson.ini
for name in zebra ant; do
    printf '# %s\n\nSee [races](../../docs/findings.md#race).\n' "$name" >"lessons/01-a/$name.md"
    echo "# Debrief of $name" >"solutions/01-a/$name.md"
done
cat >docs/findings.md <<'END'
# Findings

## race

```text
## not-a-kind
```

## bad-free

Freed twice.
END

expect_status 0 python3 "$root/docs/site/stage_pages.py" pages
titles=$(head -qn 1 pages/0*.md | sed 's/^# //; s/ {.*//' | paste -sd ,)
want='Lessons,Overview,zebra,Debrief of zebra,ant,Debrief of ant,Findings,race,bad-free,Manual,Sources'
[ "$titles" = "$want" ] || fail "expected the pages $want, found $titles"
target=$(sed -n 's/.*(@ref \(.*\)).*/\1/p' pages/0002.md)
grep -qxF "# race {#$target}" pages/*.md || fail "the link to $target misses the page on races"
# shellcheck disable=SC2016 # The backticks are Markdown's.
grep -qxF '<b>`a` is bold</b>, &quot;`b` is quoted&quot;, and `**c = "d"**` is code.' pages/index.md ||
    fail "marks round code were left for Doxygen to misread"

# shellcheck shell=bash
# What the tests of installations and workspaces share. Sourced, not run.
source tests/setup/common.sh
unset WARPUP_CACHE WARPUP_COURSE XDG_CACHE_HOME PREFIX DESTDIR
work=$(realpath "$work")
trap 'chmod -R u+w "$work"; rm -rf "$work"' EXIT

export frame_time=01-host-particles/frame-time.c
export copy_back=03-device-memory/copy-back.cu

# starter_of LESSON/FILE
starter_of() {
    echo "$root/.warpup/starters/$1"
}

# Prints a line for everything in a folder, which changes if that is written.
snapshot() {
    find "$1" -printf '%p %y %s %C@\n' | sort
}

# add_own_lesson COURSE: a teacher's lesson 11, made from lesson 01.
add_own_lesson() {
    cp -r "$1/lessons/01-host-particles" "$1/lessons/11-our-own"
    cp -r "$1/solutions/01-host-particles" "$1/solutions/11-our-own"
}

# keep_one_reference COURSE: a copy without solutions first runs each that a budget refers to, and a
# course in a new place has none of them in its cache. This removes all of those but the first.
keep_one_reference() {
    local id
    while read -r id; do
        rm -rf "$1/solutions/$id"{,.cu}
    done < <(cd "$1/lessons" && awk '/^\[/ { name = $2; sub(/]/, "", name); split(FILENAME, path, "/") }
        /^budget.*<=.*reference/ { print path[1] "/" name }' [0-9]*/lesson.ini | uniq | tail -n +2)
}

# Fails on a relative link, outside code, that leads nowhere.
expect_no_dead_links() {
    python3 - "$1" <<'PYTHON' || fail "$1 has a dead link"
import pathlib, re, sys
count = 0
for page in pathlib.Path(sys.argv[1]).rglob("*.md"):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"), flags=re.S)
    for target in re.findall(r"\]\(([^)#:]+)[)#]", prose):
        count += 1
        if not (page.parent / target).exists():
            sys.exit(f"{page}: {target}")
sys.exit(count == 0)
PYTHON
}

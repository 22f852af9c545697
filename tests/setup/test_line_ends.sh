#!/usr/bin/env bash
# A clone made as on Windows has the bytes of any other, and one made too early says how to mend it.
source tests/setup/common.sh
command -v git >/dev/null || exit 77
common/setup/source.sh --without-tests "$work/course"
expect_status 0 "$WARPUP" init "$work/workspace" --lessons 01
cd "$work"

# windows_clone FOLDER [PATHSPEC]: commits the folder, and clones it into FOLDER.clone.
windows_clone() {
    rm -rf "$1/.git" "$1.clone"
    git init -q "$1"
    git -C "$1" add . "${@:2}"
    git -C "$1" -c user.name=teacher -c user.email=teacher@example.invalid commit -qm Begin
    git clone -q -c core.autocrlf=true "$1" "$1.clone"
}
for folder in workspace course; do
    windows_clone $folder
    expect_status 0 diff -r --exclude=.git $folder $folder.clone
done

windows_clone course ':!.gitattributes'
expect_status 2 make -C course.clone
says 'Windows line ends'
(cd course.clone && bash -c "$(sed -n 's/.*with: *\(.*\)\.  Stop\./\1/p' "$err")")
expect_status 0 diff -r --exclude='.git*' course course.clone

# shellcheck shell=bash
# A platform's machine: a private mount namespace with this system's programs, no network, and the
# folders under $machine at their real absolute paths. The repository is not in it.
source tests/commands/common.sh

machine=$work/machine
mkdir -p "$machine"/{autograder,grade,warpup,home,opt/warpup,var/cache,mock,tmp}
chmod 1777 "$machine/tmp"
printf '#!/bin/sh\necho "apt-get $*" >>/tmp/apt.log\nexit 100\n' >"$machine/mock/apt-get"
chmod +x "$machine/mock/apt-get"
toolkit=$(dirname "$(dirname "$NVCC")")
# Programs that the machine lacks.
absent=()
# What starts the machine, if anything.
launcher=()

# on_machine [VARIABLE=VALUE...] COMMAND...: as root, with no other variables than a container has.
on_machine() {
    local name view=(--unshare-net --cap-add ALL --bind /proc /proc --dev /dev)
    ((EUID == 0)) || view+=(--unshare-user --uid 0 --gid 0)
    for name in usr etc bin sbin lib lib64; do
        if [[ -L /$name ]]; then
            view+=(--symlink "$(readlink "/$name")" "/$name")
        else
            view+=(--ro-bind-try "/$name" "/$name")
        fi
    done
    for name in "$machine"/*; do
        view+=(--bind "$name" "/${name##*/}")
    done
    view+=(--ro-bind "$toolkit" "$toolkit")
    for name in "${absent[@]}"; do
        view+=(--ro-bind /dev/null "$(realpath "$(command -v "$name")")")
    done
    "${launcher[@]}" bwrap "${view[@]}" --chdir / \
        env -i HOME=/home PATH="/mock:$toolkit/bin:/usr/bin:/bin" "$@"
}

if ! on_machine bwrap --unshare-all --ro-bind / / true; then
    echo 'Skipped: bubblewrap cannot make one namespace inside another here.'
    exit 77
fi

# install_ahead ARCHIVE: puts our own build where set-up would put its, which saves it a minute.
install_ahead() {
    PREFIX=$machine/opt/warpup/$(sha256sum <"$1" | cut -c1-16) DESTDIR='' \
        common/setup/install.sh install "$BUILD_DIR" --without-solutions >/dev/null
}

# An image reaches the grading machine as a tar file, which keeps no inode and no fine time.
ship_image() {
    tar -C "$machine" -cf "$work/image.tar" opt var
    rm -rf "${machine:?}"/{opt,var}
    tar -C "$machine" -xpf "$work/image.tar"
    rm "$work/image.tar"
}

# make_gradescope_image ZIP
make_gradescope_image() {
    mkdir -p "$machine"/autograder/{source,submission,results}
    python3 -m zipfile -e "$1" "$machine/autograder/source"
    install -m 755 "$machine/autograder/source/run_autograder" "$machine/autograder/"
    echo '{"users": [{"id": 1, "name": "student-001"}]}' \
        >"$machine/autograder/submission_metadata.json"
}

# expect_json FILE EXPRESSION: a Python expression on the file's contents, r, is true.
expect_json() {
    python3 -c 'import json, sys
r = json.load(open(sys.argv[1], "rb"))
sys.exit(not eval(f"({sys.argv[2]})"))' "$@" || {
        cat "$1"
        fail "$1 does not have: $2"
    }
}

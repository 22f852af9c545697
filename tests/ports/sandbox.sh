#!/usr/bin/env bash
# sandbox.sh KIND: under grade a port reads its input and writes its output, and neither it nor its
# Makefile can read the course or leave a file.
source tests/ports/common.sh
kind=$1
chmod 755 "$work"
cp -r "$root/lessons/17-your-own-port" lessons
cp -r "$root/solutions/17-your-own-port" solutions
mkdir -m 777 "$work/open"
echo 'CFLAGS += -DFROM_THE_COURSE' >solutions/50-own/secret.mk

answer "$work/class/right/rod"
cp solutions/17-your-own-port/k-means.cu "$work/class/right"
# Each of these is right only if it could read something of the course.
answer "$work/class/reads/rod" main.c '1i #ifndef FROM_THE_COURSE\n#error hidden\n#endif'
echo "-include $course/solutions/50-own/secret.mk" >>"$work/class/reads/rod/Makefile"
sed "s|^    Round rounds\[MOST_ROUNDS\];|&if (!fopen(\"$course/lessons/17-your-own-port/k-means.c\", \"r\")) return 9;|" \
    solutions/17-your-own-port/k-means.cu >"$work/class/reads/k-means.cu"
answer "$work/class/writes/rod" Makefile "\$a X := \$(shell touch $work/open/make)"
sed "s|^    Round rounds\[MOST_ROUNDS\];|&fopen(\"$work/open/run\", \"w\");|" \
    solutions/17-your-own-port/k-means.cu >"$work/class/writes/k-means.cu"

grade=("$WARPUP" grade "$work/class" --lessons "17/k-means,50")
"${grade[@]}" --out "$work/grades" --sandbox "$kind" >"$out" 2>"$err" || {
    ! grep -i 'sandbox' "$err" || exit 77
    fail 'grade failed'
}
[[ $(cut -d, -f1,2 "$work/grades/grades.csv" | tr -d '\r' | xargs) == 'student,score reads,0 right,20 writes,20' ]] ||
    fail "the grades are $(cat "$work/grades/grades.csv")"
expect_absent "$work"/open/{make,run}

echo 'Outside it the answers that read get through, so it was the sandbox that stopped them.'
mkdir "$work/class/reads"/{50-own,17-your-own-port}
mv "$work/class/reads/rod" "$work/class/reads/50-own"
mv "$work/class/reads/k-means.cu" "$work/class/reads/17-your-own-port"
expect_status 0 "$WARPUP" check 50 17/k-means --from "$work/class/reads" --backend sim

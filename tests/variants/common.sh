# shellcheck shell=bash
# A course of one small exercise in plain C, which compiles quickly, and has 64 variants.
source tests/commands/common.sh

course=$work/course id=50-mix/blend file=lessons/50-mix/blend.c
mkdir -p "$course"/{lessons/50-mix/harness,solutions/50-mix}
cp -r "$root/common" "$course/"
cp "$root"/{LICENSE,Makefile} "$course/"
export WARPUP_COURSE=$course WARPUP_CACHE=$work/cache
cd "$course" || exit

cat >lessons/50-mix/lesson.ini <<'END'
version = 1
title = Mix

[exercise blend]
title = Blend two numbers
file = blend.c
starter-fails = wrong-result
choice = partner: next last first mirror
choice = rule: sum less product larger
choice = finish: plain negated squared indexed
hint = Take the next element.
hint = Two.
hint = Three.
signature = void blend(int *out, const int *in, int n)
judge-include = blend.original.c
cases = n: 1, 40
input = int in[n] = 1 + random_below(99)
output = int out[n]
original = blend_on_cpu(out, in, n)
END
cat >solutions/50-mix/blend.c <<'END'
void blend(int *out, const int *in, int n)
{
    for (int i = 0; i < n; i++) {
        int a = in[i], b = in[(i + 1) % n];
        int mixed = a + b;
        out[i] = mixed;
    }
}
END
sed s/blend/blend_on_cpu/ solutions/50-mix/blend.c >lessons/50-mix/blend.original.c
printf 'void blend(int *out, const int *in, int n)\n{\n    // TODO\n}\n' >$file
printf '# Blend\n\nTake the next\nelement, as the original does. That gives 7.\n' >lessons/50-mix/blend.md
printf '# Debrief\n\nIt was a sum.\n' >solutions/50-mix/blend.md
cat >lessons/50-mix/harness/blend.variants <<'END'
# A comment.
[partner] blend.original.c solutions/blend.c
next:   (i + 1) % n
last:   n - 1
first:  0
mirror: n - 1 - i

[partner] blend.md lesson.ini
next:   the next element
last:   the last element
first:  the first element
mirror: the opposite element

[rule] blend.original.c solutions/blend.c
sum:     int mixed = ... b;
less:    int mixed = a - b;
product: int mixed = a * b;
larger:
    int mixed = a;

    if (b > a)
        mixed = b;

[finish] blend.original.c solutions/blend.c
plain:   out[i] = mixed;
negated: out[i] = -mixed - 1;
squared: out[i] = mixed * mixed + 1;
indexed: out[i] = mixed + i;

[any] blend.md
public:  does. That gives 7.
student: does.
END
printf '[rule] solutions/blend.md\nsum: a sum\nless, product, larger: no sum\n' \
    >solutions/50-mix/blend.variants
cd "$work" || exit

# variant_of WORKSPACE: what tells its variant from any other.
variant_of() {
    cksum <"$1/lessons/50-mix/blend.original.c"
}

# solve WORKSPACE: writes the right answer above the starter's last line.
solve() {
    local label
    label=$(tail -n 1 "$1/$file")
    sed s/blend_on_cpu/blend/ "$1/lessons/50-mix/blend.original.c" >"$1/$file"
    echo "$label" >>"$1/$file"
}

// The instructions under test, one CASE each, as PTX on these registers:
//   operands   ha hb hc (16 bits)   ra rb rc (32)   la lb lc (64)   sa sb (small counts)   pa
//              xa xb xc (half)   ya yb yc (two halves)   fa fb fc (float)   da db dc (double)
//              angle (a float from -pi to pi)   cell, slot (addresses in global and shared memory)
//   results    h r l p q            scratch    t u (32 bits)   k (16)

#define ON16(op, type, rest) CASE(op "." type "16 h, " rest("h") ";")
#define ON32(op, type, rest) CASE(op "." type "32 r, " rest("r") ";")
#define ON64(op, type, rest) CASE(op "." type "64 l, " rest("l") ";")
#define WIDE(op, type, rest) ON32(op, type, rest) ON64(op, type, rest)
#define SIZES(op, type, rest) ON16(op, type, rest) WIDE(op, type, rest)
#define INTEGERS(op, rest) SIZES(op, "u", rest) SIZES(op, "s", rest)
#define ONE(x) x "a"
#define TWO(x) x "a, " x "b"
#define THREE(x) x "a, " x "b, " x "c"
#define SHIFT(x) x "a, sa"
#define FIELD(x) x "a, sa, sb"
#define INSERT(x) x "a, " x "b, sa, sb"
#define CHOICE(x) x "a, " x "b, pa"

INTEGERS("add", TWO) INTEGERS("sub", TWO) INTEGERS("div", TWO) INTEGERS("rem", TWO)
INTEGERS("min", TWO) INTEGERS("max", TWO) INTEGERS("mul.lo", TWO) INTEGERS("mul.hi", TWO)
INTEGERS("mad.lo", THREE) INTEGERS("mad.hi", THREE) INTEGERS("sad", THREE) INTEGERS("shr", SHIFT)
SIZES("abs", "s", ONE) SIZES("neg", "s", ONE) SIZES("not", "b", ONE) SIZES("cnot", "b", ONE)
SIZES("and", "b", TWO) SIZES("or", "b", TWO) SIZES("xor", "b", TWO) SIZES("selp", "b", CHOICE)
SIZES("shl", "b", SHIFT) SIZES("shr", "b", SHIFT) WIDE("brev", "b", ONE) WIDE("bfi", "b", INSERT)
ON32("add.sat", "s", TWO) ON32("sub.sat", "s", TWO) ON32("mad.hi.sat", "s", THREE)
ON32("mad24.hi.sat", "s", THREE)

#define BOTH_SIGNS(t) \
    CASE("mul.wide." t "16 r, ha, hb;") CASE("mad.wide." t "16 r, ha, hb, rc;") \
    CASE("mul.wide." t "32 l, ra, rb;") CASE("mad.wide." t "32 l, ra, rb, lc;") \
    ON32("mul24.lo", t, TWO) ON32("mul24.hi", t, TWO) \
    ON32("mad24.lo", t, THREE) ON32("mad24.hi", t, THREE) \
    WIDE("bfe", t, FIELD) ON32("szext.wrap", t, SHIFT) ON32("szext.clamp", t, SHIFT) \
    CASE("bfind." t "32 r, ra;") CASE("bfind.shiftamt." t "32 r, ra;") \
    CASE("bfind." t "64 r, la;") CASE("bfind.shiftamt." t "64 r, la;") \
    ON32("dp4a.u32", t, THREE) ON32("dp2a.lo.u32", t, THREE) ON32("dp2a.hi.u32", t, THREE) \
    ON32("dp4a.s32", t, THREE) ON32("dp2a.lo.s32", t, THREE) ON32("dp2a.hi.s32", t, THREE) \
    CASE("mad.lo.cc." t "32 t, ra, rb, rc; madc.hi." t "32 r, ra, rb, rc;") \
    CASE("mad.hi.cc." t "64 l, la, lb, lc; madc.lo.cc." t "64 l, l, lb, la; addc.u32 r, 0, 0;")
BOTH_SIGNS("u") BOTH_SIGNS("s")

CASE("add.cc.u32 t, ra, rb; addc.cc.u32 u, rb, rc; addc.u32 r, 0, 0; mov.b64 l, {t, u};")
CASE("sub.cc.u32 t, ra, rb; subc.cc.u32 u, rb, rc; subc.u32 r, 0, 0; mov.b64 l, {t, u};")
CASE("add.cc.u64 l, la, lb; addc.cc.u64 l, l, lc; addc.u32 r, 0, 0;")
CASE("sub.cc.u64 l, la, lb; subc.cc.u64 l, l, lc; subc.u32 r, 0, 0;")
CASE("sub.cc.u32 t, ra, rb; addc.u32 r, 0, 0;")
CASE("add.cc.u32 t, ra, rb; subc.u32 r, 0, 0;")
CASE("popc.b32 r, ra;") CASE("popc.b64 r, la;") CASE("clz.b32 r, ra;") CASE("clz.b64 r, la;")
CASE("bmsk.wrap.b32 r, sa, sb;") CASE("bmsk.clamp.b32 r, sa, sb;")
CASE("and.b32 t, sa, 31; and.b32 u, sb, 15; sub.s32 u, u, 7; fns.b32 r, ra, t, u;")
CASE("lop3.b32 r, ra, rb, rc, 0x1e;") CASE("lop3.b32 r, ra, rb, rc, 0xd8;")
CASE("shf.l.wrap.b32 r, ra, rb, sa;") CASE("shf.l.clamp.b32 r, ra, rb, sa;")
CASE("shf.r.wrap.b32 r, ra, rb, sa;") CASE("shf.r.clamp.b32 r, ra, rb, sa;")
#define PERMUTE(mode) CASE("prmt.b32" mode " r, ra, rb, rc;")
PERMUTE("") PERMUTE(".f4e") PERMUTE(".b4e") PERMUTE(".rc8") PERMUTE(".ecl") PERMUTE(".ecr")
PERMUTE(".rc16")
CASE("vabsdiff2.u32.u32.u32 r, ra, rb, rc;") CASE("vabsdiff2.u32.u32.u32.add r, ra, rb, rc;")
CASE("vabsdiff4.u32.u32.u32 r, ra, rb, rc;") CASE("vabsdiff4.u32.u32.u32.add r, ra, rb, rc;")
CASE("mov.b32 r, {ha, hb};") CASE("mov.b64 l, {ha, hb, hc, ha};") CASE("mov.b32 {k, h}, ra;")
CASE("mov.b64 {_, r}, la;") CASE("mov.b64 {k, _, h, _}, la;")
CASE("slct.b32.s32 r, ra, rb, rc;") CASE("slct.b64.f32 l, la, lb, fc;")
CASE("slct.ftz.b32.f32 r, ra, rb, fc;")

#define ORDERINGS(each) each("eq") each("ne") each("lt") each("le") each("gt") each("ge")
#define COMPARE(test, type, x) CASE("setp." test "." type " p|q, " x "a, " x "b;")
#define COMPARE_UNSIGNED(test) COMPARE(test, "u16", "h") COMPARE(test, "u32", "r") COMPARE(test, "u64", "l")
#define COMPARE_SIGNED(test) COMPARE(test, "s16", "h") COMPARE(test, "s32", "r") COMPARE(test, "s64", "l")
#define COMPARE_FLOATS(test) \
    COMPARE(test, "f32", "f") COMPARE(test, "ftz.f32", "f") COMPARE(test, "f64", "d") \
    COMPARE(test, "f16x2", "y") CASE("setp." test ".f16 p, xa, xb;")
ORDERINGS(COMPARE_UNSIGNED) ORDERINGS(COMPARE_SIGNED) ORDERINGS(COMPARE_FLOATS)
COMPARE_UNSIGNED("lo") COMPARE_UNSIGNED("ls") COMPARE_UNSIGNED("hi") COMPARE_UNSIGNED("hs")
COMPARE_FLOATS("equ") COMPARE_FLOATS("neu") COMPARE_FLOATS("ltu") COMPARE_FLOATS("leu")
COMPARE_FLOATS("gtu") COMPARE_FLOATS("geu") COMPARE_FLOATS("num") COMPARE_FLOATS("nan")
CASE("setp.lt.and.s32 p|q, ra, rb, pa;") CASE("setp.lt.or.f32 p|q, fa, fb, !pa;")
CASE("setp.ge.xor.u64 p|q, la, lb, pa;")
CASE("setp.lt.s32 q, ra, rb; xor.pred p, q, pa; or.pred q, p, q; and.pred q, q, pa; not.pred p, p;")
CASE("set.lt.u32.s32 r, ra, rb;") CASE("set.leu.f32.f64 r, da, db;") CASE("set.gt.or.s32.f32 r, fa, fb, pa;")
CASE("set.lt.f16.f16 h, xa, xb;") CASE("set.ge.f16x2.f16x2 r, ya, yb;") CASE("set.ne.u32.f16x2 r, ya, yb;")
#define TEST(what) CASE("testp." what ".f32 p, fa;") CASE("testp." what ".f64 p, da;")
TEST("finite") TEST("infinite") TEST("number") TEST("notanumber") TEST("normal") TEST("subnormal")

#define SINGLE(op, rest) CASE(op ".f32 r, " rest("f") ";") CASE(op ".ftz.f32 r, " rest("f") ";")
#define FLOATS(op, rest) SINGLE(op, rest) CASE(op ".f64 l, " rest("d") ";")
#define SATURATING(op, rest) FLOATS(op, rest) CASE(op ".sat.f32 r, " rest("f") ";")
#define ROUNDINGS(each) each(".rn") each(".rz") each(".rm") each(".rp")
#define ROUNDED(mode) \
    SATURATING("add" mode, TWO) SATURATING("sub" mode, TWO) SATURATING("mul" mode, TWO) \
    SATURATING("fma" mode, THREE) FLOATS("mad" mode, THREE) FLOATS("div" mode, TWO) \
    FLOATS("rcp" mode, ONE) FLOATS("sqrt" mode, ONE)
ROUNDINGS(ROUNDED)
FLOATS("abs", ONE) FLOATS("neg", ONE) FLOATS("min", TWO) FLOATS("max", TWO)
CASE("copysign.f32 r, fa, fb;") CASE("copysign.f64 l, da, db;")

#define HALVES(op, rest) CASE(op ".f16 h, " rest("x") ";") CASE(op ".f16x2 r, " rest("y") ";")
#define HALF_FORMS(op, rest) HALVES(op, rest) HALVES(op ".ftz", rest) HALVES(op ".sat", rest)
HALF_FORMS("add.rn", TWO) HALF_FORMS("sub.rn", TWO) HALF_FORMS("mul.rn", TWO) HALF_FORMS("fma.rn", THREE)
HALVES("neg", ONE) HALVES("abs", ONE)

SINGLE("div.approx", TWO) SINGLE("div.full", TWO) SINGLE("rcp.approx", ONE) SINGLE("sqrt.approx", ONE)
FLOATS("rsqrt.approx", ONE) SINGLE("lg2.approx", ONE) SINGLE("ex2.approx", ONE)
CASE("rcp.approx.ftz.f64 l, da;") CASE("rsqrt.approx.ftz.f64 l, da;") CASE("tanh.approx.f32 r, fa;")
CASE("sin.approx.f32 r, angle;") CASE("cos.approx.f32 r, angle;")
CASE("ex2.approx.f16 h, xa;") CASE("tanh.approx.f16 h, xa;")

// Conversions: every pair of types, in every mode.
#define TO_INTEGERS(prefix, from, x) \
    CASE(prefix ".u8." from " h, " x ";") CASE(prefix ".s8." from " h, " x ";") \
    CASE(prefix ".u16." from " h, " x ";") CASE(prefix ".s16." from " r, " x ";") \
    CASE(prefix ".u32." from " r, " x ";") CASE(prefix ".s32." from " l, " x ";") \
    CASE(prefix ".u64." from " l, " x ";") CASE(prefix ".s64." from " l, " x ";")
#define TO_FLOATS(prefix, from, x) \
    CASE(prefix ".f16." from " h, " x ";") CASE(prefix ".f32." from " r, " x ";") \
    CASE(prefix ".f64." from " l, " x ";")
#define FROM_INTEGERS(to, prefix) \
    to(prefix, "u8", "ha") to(prefix, "s8", "ra") to(prefix, "u16", "ha") to(prefix, "s16", "ha") \
    to(prefix, "u32", "ra") to(prefix, "s32", "la") to(prefix, "u64", "la") to(prefix, "s64", "la")
#define CONVERSIONS(mode) \
    FROM_INTEGERS(TO_FLOATS, "cvt" mode) \
    TO_INTEGERS("cvt" mode "i", "f16", "xa") TO_INTEGERS("cvt" mode "i", "f32", "fa") \
    TO_INTEGERS("cvt" mode "i", "f64", "da") CASE("cvt" mode "i.ftz.s32.f32 r, fa;") \
    CASE("cvt" mode "i.f16.f16 h, xa;") CASE("cvt" mode "i.f32.f32 r, fa;") \
    CASE("cvt" mode "i.f64.f64 l, da;") CASE("cvt" mode "i.ftz.f32.f32 r, fa;") \
    CASE("cvt" mode ".f16.f32 h, fa;") CASE("cvt" mode ".f16.f64 h, da;") \
    CASE("cvt" mode ".f32.f64 r, da;") CASE("cvt" mode ".ftz.f32.f64 r, da;") \
    CASE("cvt" mode ".sat.f32.f64 r, da;") CASE("cvt" mode ".sat.f32.s32 r, ra;")
ROUNDINGS(CONVERSIONS)
FROM_INTEGERS(TO_INTEGERS, "cvt")
CASE("cvt.f32.f16 r, xa;") CASE("cvt.f64.f16 l, xa;") CASE("cvt.f64.f32 l, fa;") CASE("cvt.ftz.f64.f32 l, fa;")
CASE("cvt.sat.f32.f32 r, fa;") CASE("cvt.sat.f64.f64 l, da;") CASE("cvt.ftz.f32.f32 r, fa;")
#define NARROWING(from, x) \
    CASE("cvt.sat.u8." from " h, " x ";") CASE("cvt.sat.s8." from " h, " x ";") \
    CASE("cvt.sat.u16." from " h, " x ";") CASE("cvt.sat.s16." from " h, " x ";")
NARROWING("u32", "ra") NARROWING("s32", "ra") NARROWING("u64", "la") NARROWING("s64", "la")
CASE("cvt.sat.u32.s32 r, ra;") CASE("cvt.sat.s32.u32 r, ra;") CASE("cvt.sat.u32.s64 r, la;")
CASE("cvt.sat.s32.s64 r, la;") CASE("cvt.sat.u32.u64 r, la;") CASE("cvt.sat.s32.u64 r, la;")
CASE("cvt.sat.u64.s64 l, la;") CASE("cvt.sat.s64.u64 l, la;") CASE("cvt.sat.u64.s16 l, ha;")

// What an atomic leaves in memory.
#define ATOMIC_IN(space, at, op, bits, out, x, more) \
    CASE("st." space ".b" bits " [" at "], " x "a; atom." space "." op bits " " out ", [" at "], " \
         x "b" more "; ld." space ".b" bits " " out ", [" at "];")
#define ATOMIC(op, bits, out, x, more) \
    ATOMIC_IN("global", "cell", op, bits, out, x, more) ATOMIC_IN("shared", "slot", op, bits, out, x, more)
#define WIDE_ATOMICS(op) ATOMIC(op, "32", "r", "r", "") ATOMIC(op, "64", "l", "l", "")
WIDE_ATOMICS("add.u") WIDE_ATOMICS("min.u") WIDE_ATOMICS("min.s") WIDE_ATOMICS("max.u") WIDE_ATOMICS("max.s")
WIDE_ATOMICS("and.b") WIDE_ATOMICS("or.b") WIDE_ATOMICS("xor.b") WIDE_ATOMICS("exch.b")
ATOMIC("inc.u", "32", "r", "r", "") ATOMIC("dec.u", "32", "r", "r", "")
ATOMIC("cas.b", "16", "h", "h", ", hc") ATOMIC("cas.b", "32", "r", "r", ", rc") ATOMIC("cas.b", "64", "l", "l", ", lc")
ATOMIC("add.noftz.f", "16", "h", "x", "") ATOMIC("add.f", "32", "r", "f", "") ATOMIC("add.f", "64", "l", "d", "")
CASE("st.global.b64 [cell], la; ld.global.s8 l, [cell+1]; ld.global.s16 r, [cell+2]; ld.global.u8 h, [cell+7];")

#define SHUFFLE(mode) \
    CASE("shfl.sync." mode ".b32 r|p, ra, sa, 0x1f, -1;") CASE("shfl.sync." mode ".b32 r|p, ra, sa, 0x1807, -1;") \
    CASE("shfl.sync." mode ".b32 r|p, ra, sa, 0x1000, -1;") CASE("shfl.sync." mode ".b32 r|p, ra, rb, rc, -1;")
SHUFFLE("up") SHUFFLE("down") SHUFFLE("bfly") SHUFFLE("idx")
CASE("setp.lt.s32 q, ra, 9; vote.sync.all.pred p, q, -1;") CASE("setp.lt.s32 q, ra, 9; vote.sync.any.pred p, !q, -1;")
CASE("setp.lt.s32 q, ra, 9; vote.sync.uni.pred p, q, -1;") CASE("vote.sync.ballot.b32 r, pa, -1;")
CASE("match.any.sync.b32 r, sa, -1;") CASE("match.any.sync.b64 r, lc, -1;") CASE("match.all.sync.b32 r|p, rb, -1;")

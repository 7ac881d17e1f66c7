/* Each checks its numbers with the same tests as the ordinary method, and then makes the same calls
 * into the core. With anything amiss, or a tapped source, it draws nothing and gives NaN. */
#include "jit_natives.h"

#if !KR_HAS_INTEGERS

#include "../core/order.h"
#include "dice.h"
#include "weighted.h"

#define DECLINED kr_real(UINT64_C(0x7FF8) << 48)

KR_INLINE bool to_range(double a, double b, int64_t *lo, int64_t *hi) {
  return kr_to_whole(a, lo) && kr_to_whole(b, hi) && *lo <= *hi;
}

KR_INLINE bool to_count(double x, size_t *count) {
  int64_t whole = 0;
  if (!kr_to_whole(x, &whole) || whole < 0 || whole > KR_MAX_BULK) return false;
  *count = (size_t)whole;
  return true;
}

static double ffi_int(kr_source *self, double a, double b) {
  int64_t lo = 0, hi = 0;
  if (KR_RARE(self->taps || !to_range(a, b, &lo, &hi))) return DECLINED;
  return (double)kr_int(&self->gen, lo, hi);
}

static double ffi_below(kr_source *self, double bound) {
  int64_t n = 0;
  if (KR_RARE(self->taps || !kr_to_whole(bound, &n) || n < 0)) return DECLINED;
  return (double)(int64_t)kr_outcome(&self->gen, KR_BELOW, (uint64_t)n, 0);
}

static double ffi_float(kr_source *self) { return KR_RARE(self->taps) ? DECLINED : kr_float(&self->gen); }

static double ffi_float_in(kr_source *self, double lo, double hi) {
  return KR_RARE(self->taps || !kr_is_span(lo, hi)) ? DECLINED : kr_float_in(&self->gen, lo, hi);
}

static double ffi_chance(kr_source *self, double p) {
  if (KR_RARE(self->taps || !kr_is_probability(p))) return DECLINED;
  return kr_chance(&self->gen, p);
}

static double ffi_ratio(kr_source *self, double x, double y) {
  int64_t a = 0, b = 0;
  if (KR_RARE(self->taps || !to_range(x, y, &a, &b) || !kr_is_ratio(a, b))) return DECLINED;
  return (int)kr_outcome(&self->gen, KR_RATIO, (uint64_t)a, (uint64_t)b);
}

static double ffi_normal(kr_source *self, double mean, double sd) {
  return KR_RARE(self->taps || !kr_is_bell(mean, sd)) ? DECLINED : kr_normal(&self->gen, mean, sd);
}

/* A part is a string and its length, or NULL and a number. */
KR_INLINE bool add_part(uint64_t *key, const char *text, double number) {
  int64_t whole = 0;
  if (!text && !kr_to_whole(number, &whole)) return false;
  *key = kr_fold(*key, text ? kr_string_word(text, (size_t)(int64_t)number) : (uint64_t)whole);
  return true;
}

/* `shape` is 0, 1 or 2 for int_at, float_at or chance_at, plus 4 for each part after the label. The
 * whole key comes in one call, because a 64-bit value between calls would be an allocation. */
static double ffi_at(const kr_source *self, int shape, double a, double b, const char *label,
                     double length, const char *p1, double p2, const char *q1, double q2,
                     const char *r1, double r2, const char *s1, double s2) {
  uint64_t key = self->gen.key;
  int parts = shape / 4;
  int64_t lo = 0, hi = 0;
  if (KR_RARE(self->taps || parts > 4)) return DECLINED;
  add_part(&key, label, length);
  if (KR_RARE((parts > 0 && !add_part(&key, p1, p2)) || (parts > 1 && !add_part(&key, q1, q2)) ||
              (parts > 2 && !add_part(&key, r1, r2)) || (parts > 3 && !add_part(&key, s1, s2))))
    return DECLINED;
  kr_gen gen = kr_keyed_at(key, shape % 4 == 0 ? KR_INT_PART : shape % 4 == 1 ? KR_FLOAT_PART : KR_CHANCE_PART);
  if (shape % 4 == 0) return to_range(a, b, &lo, &hi) ? (double)kr_int(&gen, lo, hi) : DECLINED;
  if (shape % 4 == 1) return kr_float(&gen);
  return kr_is_probability(a) ? (double)kr_chance(&gen, a) : DECLINED;
}

/* For draws that ffi_undo may have to take back. */
KR_INLINE kr_gen *undoable(kr_source *self) {
  self->undo = self->gen.state;
  return &self->gen;
}

static double ffi_undo(kr_source *self) {
  self->gen.state = self->undo;
  return 0;
}

static double ffi_pick(kr_source *self, int length) {
  if (KR_RARE(self->taps || length < 1)) return DECLINED;
  return (int)kr_outcome(undoable(self), KR_PICK, (uint64_t)length, 0);
}

static double ffi_pick_weighted(kr_source *self, const kr_weighted *weighted) {
  if (KR_RARE(self->taps)) return DECLINED;
  return (int)kr_table_pick(&weighted->table, kr_word(undoable(self))) + 1;
}

static double ffi_pick_once(kr_source *self, double *weights, int count) {
  size_t item = 0;
  if (self->taps || count > KR_MAX_ENTRIES) return DECLINED;
  for (int i = 0; i < count; i++)
    if (!kr_is_weight(weights[i])) return DECLINED;
  return kr_pick_once(undoable(self), weights, (size_t)count, &item) ? (double)item + 1 : DECLINED;
}

static double ffi_dice(kr_source *self, const kr_parsed *parsed) {
  kr_face faces[KR_FEW_FACES];
  kr_roller roller = kr_plain_roller(&self->gen);
  if (KR_RARE(self->taps || parsed->dice.pool > KR_FEW_FACES)) return DECLINED;
  return (double)kr_roll_dice(&parsed->dice, &roller, faces, NULL);
}

/* The rest write numbers to `out`, and give how many. */

static double ffi_ints(kr_source *self, double *out, double n, double a, double b) {
  size_t count = 0;
  int64_t lo = 0, hi = 0;
  kr_gen gen = self->gen;
  if (self->taps || !to_count(n, &count) || !to_range(a, b, &lo, &hi)) return DECLINED;
  for (size_t i = 0; i < count; i++) out[i] = (double)kr_int(&gen, lo, hi);
  self->gen = gen;
  return n;
}

static double ffi_floats(kr_source *self, double *out, double n) {
  size_t count = 0;
  kr_gen gen = self->gen;
  if (self->taps || !to_count(n, &count)) return DECLINED;
  for (size_t i = 0; i < count; i++) out[i] = kr_float(&gen);
  self->gen = gen;
  return n;
}

KR_INLINE bool to_extent(double start, double size, int64_t *first, int64_t *end) {
  size_t count = 0;
  if (!kr_to_whole(start, first) || !to_count(size, &count) || count == 0) return false;
  *end = *first + (int64_t)count;
  return *end - 1 <= KR_MAX_BOUND;
}

static double ffi_grid(const kr_source *self, double *out, const char *label, double length, double x,
                       double y, double w, double h) {
  uint64_t key = self->gen.key;
  int64_t left = 0, right = 0, top = 0, bottom = 0;
  if (self->taps || !to_extent(x, w, &left, &right) || !to_extent(y, h, &top, &bottom)) return DECLINED;
  add_part(&key, label, length);
  for (int64_t row = top; row < bottom; row++) {
    for (int64_t column = left; column < right; column++) {
      kr_gen gen = kr_keyed_cell(key, column, row);
      *out++ = kr_float(&gen);
    }
  }
  return w * h;
}

/* Turns positions into doubles where they lie. */
static double as_doubles(void *order, size_t count) {
  for (int64_t *position = (int64_t *)order; position < (int64_t *)order + count; position++)
    *position = (int64_t)kr_bits((double)*position);
  return (double)count;
}

static double ffi_shuffle(kr_source *self, void *out, int length) {
  kr_roller roller = kr_plain_roller(undoable(self));
  if (self->taps) return DECLINED;
  kr_shuffle(&roller, (int64_t *)out, (size_t)length);
  return as_doubles(out, (size_t)length);
}

/* `out` has room for `room` doubles. */
static double ffi_sample(kr_source *self, void *out, double room, double k, int length) {
  kr_roller roller = kr_plain_roller(undoable(self));
  size_t count = 0;
  if (self->taps || !to_count(k, &count) || count > (size_t)length) return DECLINED;
  if ((double)kr_sample_size(count, length) > room * sizeof(double)) return DECLINED;
  kr_sample(&roller, (int64_t *)out, count, length);
  return as_doubles(out, count);
}

#define NATIVE(name, parameters) {#name, "double (**)(" parameters ")", (void (*)(void))ffi_##name}
#define PART ", const char *, double"

const kr_native kr_natives[] = {
    NATIVE(int, "void *, double, double"),
    NATIVE(below, "void *, double"),
    NATIVE(float, "void *"),
    NATIVE(float_in, "void *, double, double"),
    NATIVE(chance, "void *, double"),
    NATIVE(ratio, "void *, double, double"),
    NATIVE(normal, "void *, double, double"),
    NATIVE(at, "void *, int, double, double" PART PART PART PART PART),
    NATIVE(undo, "void *"),
    NATIVE(pick, "void *, int"),
    NATIVE(pick_weighted, "void *, void *"),
    NATIVE(pick_once, "void *, double *, int"),
    NATIVE(dice, "void *, void *"),
    NATIVE(ints, "void *, double *, double, double, double"),
    NATIVE(floats, "void *, double *, double"),
    NATIVE(grid, "void *, double *" PART ", double, double, double, double"),
    NATIVE(shuffle, "void *, void *, int"),
    NATIVE(sample, "void *, void *, double, double, int"),
    {NULL, NULL, NULL},
};

#endif

#include "order.h"

KR_INLINE void swap(int64_t *a, int64_t *b) {
  int64_t held = *a;
  *a = *b;
  *b = held;
}

static void count_up(int64_t *order, size_t count) {
  for (size_t i = 0; i < count; i++) order[i] = (int64_t)i + 1;
}

void kr_shuffle(const kr_roller *roller, int64_t *order, size_t count) {
  count_up(order, count);
  for (size_t i = count; i >= 2; i--)
    swap(&order[i - 1], &order[kr_draw_int(roller, 1, (int64_t)i) - 1]);
}

/* How many positions beyond the first `count` a sample can touch. */
static size_t far_positions(size_t count, int64_t length) {
  uint64_t beyond = (uint64_t)length - count;
  return beyond < count ? (size_t)beyond : count;
}

size_t kr_sample_size(size_t count, int64_t length) {
  return count * sizeof(int64_t) + kr_map_slots(far_positions(count, length)) * sizeof(kr_pair);
}

/* The first `count` steps of a forward shuffle. Only the far positions that it touches are kept. */
void kr_sample(const kr_roller *roller, int64_t *order, size_t count, int64_t length) {
  kr_map moved = kr_new_map((kr_pair *)(order + count), far_positions(count, length));
  count_up(order, count);
  for (size_t i = 0; i < count; i++) {
    int64_t j = kr_draw_int(roller, (int64_t)i + 1, length);
    int64_t *other =
        j <= (int64_t)count ? &order[j - 1] : (int64_t *)kr_map_at(&moved, (uint64_t)j);
    if (*other == 0) *other = j;
    swap(&order[i], other);
  }
}

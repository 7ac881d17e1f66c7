/* The exponential race. An entry's time is -ln(1 - u) / weight, where u is a hash of the word and
 * its name; the earliest wins, and the lower salt breaks a tie. That rule is finish_time. The rest
 * of this file avoids logarithms with the bounds u <= -ln(1 - u) <= u (1 - u/2) / (1 - u). */
#include "weights.h"

#define SLACK (1 - 1e-9) /* far more than rounding can move a bound or a time */
#define NEVER 1e300

KR_INLINE double fraction(uint64_t word, uint64_t salt) { return kr_open_unit((word ^ salt) * salt); }

static double finish_time(const kr_table *table, size_t item, double u) {
  return -kr_ln(1 - u) / (table->weights[item] * table->scale);
}

static double pace(const kr_table *table, size_t item) {
  double weight = table->weights[item] * table->scale;
  return weight > 1 / NEVER ? SLACK / weight : SLACK * NEVER;
}

bool kr_prepare_race(kr_table *table) {
  kr_sort_pairs(table->racers, table->count);
  for (size_t i = 0; i < table->count; i++) {
    if (i > 0 && table->racers[i].key == table->racers[i - 1].key) return false;
    table->paces[i] = pace(table, (size_t)table->racers[i].value);
  }
  return true;
}

/* Times every racer that could still beat `best`. */
static size_t photo_finish(const kr_table *table, uint64_t word, double best) {
  size_t winner = 0;
  for (size_t i = table->count; i-- > 0;) {
    double u = fraction(word, table->racers[i].key);
    if (u * table->paces[i] > best) continue;
    size_t item = (size_t)table->racers[i].value;
    double time = finish_time(table, item, u);
    if (time <= best) {
      best = time;
      winner = item;
    }
  }
  return winner;
}

size_t kr_race(const kr_table *table, uint64_t word) {
  const kr_pair *racers = table->racers;
  double first = DBL_MAX, second = DBL_MAX;
  size_t leader = 0;
  for (size_t i = 0; i < table->count; i++) {
    double bound = fraction(word, racers[i].key) * table->paces[i];
    double later = first > bound ? first : bound;
    leader = bound < first ? i : leader;
    first = first < bound ? first : bound;
    second = second < later ? second : later;
  }
  size_t item = (size_t)racers[leader].value;
  double u = fraction(word, racers[leader].key);
  if (first * (1 - u / 2) < second * (1 - u) * (SLACK * SLACK)) return item;
  double time = finish_time(table, item, u);
  return time < second ? item : photo_finish(table, word, time);
}

/* A draft keeps its racers in a heap of (time, 2 * rank), with 1 added once the time is exact and
 * no longer a bound. Positive doubles sort as their bits do. */
KR_INLINE bool is_before(kr_pair a, kr_pair b) {
  return KR_RARE(a.key == b.key) ? a.value < b.value : a.key < b.key;
}

static void sink(kr_pair *heap, size_t count, size_t i) {
  kr_pair moving = heap[i];
  for (size_t child = 2 * i + 1; child < count; i = child, child = 2 * i + 1) {
    if (child + 1 < count) child += is_before(heap[child + 1], heap[child]);
    if (!is_before(heap[child], moving)) break;
    heap[i] = heap[child];
  }
  heap[i] = moving;
}

/* In a two-list table, an item's name is its index. */
KR_INLINE kr_pair racer_at(const kr_table *table, size_t rank) {
  if (table->racers) return table->racers[rank];
  kr_pair racer = {kr_salt(rank + 1), rank};
  return racer;
}

void kr_finish_draft(const kr_table *table, kr_draft *draft, kr_pair *heap) {
  uint64_t word = draft->word;
  size_t count = 0;
  for (size_t rank = 0; rank < table->count; rank++) {
    kr_pair racer = racer_at(table, rank);
    if (table->weights[racer.value] == 0) continue;
    if (!table->racers && *kr_map_at(&draft->taken, rank)) continue;
    double slowness = table->racers ? table->paces[rank] : pace(table, rank);
    heap[count].key = kr_bits(fraction(word, racer.key) * slowness);
    heap[count++].value = 2 * rank;
  }
  for (size_t i = count / 2; i-- > 0;) sink(heap, count, i);
  while (draft->found < draft->wanted) {
    kr_pair racer = racer_at(table, (size_t)(heap[0].value / 2));
    if (heap[0].value & 1) {
      draft->order[draft->found++] = (int64_t)racer.value + 1;
      heap[0] = heap[--count];
    } else {
      heap[0].key = kr_bits(finish_time(table, (size_t)racer.value, fraction(word, racer.key)));
      heap[0].value++;
    }
    sink(heap, count, 0);
  }
}

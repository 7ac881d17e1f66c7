/* The exponential race. An entry's time is -ln(1 - u) / weight, where u is a hash of the word and
 * its name; the earliest wins, and the lower salt breaks a tie. That rule is finish_time, and the
 * rest of this file finds its winner with few logarithms or none, from these bounds:
 *
 *   u + u^2/2 + u^3/3 <= -ln(1 - u) <= 2u / (2 - u) * (1 + u^2 / (12 (1 - u)))
 */
#include "weights.h"

#define SLACK (1 - 1e-7) /* more than rounding, or a rank in its last bits, can move a bound */
#define NEVER 1e300      /* the pace of a weight that is zero, or as good as */
#define FIELD 4          /* how many racers make their cutoffs, on average */
#define SMALL_TABLE 8
#define EVERYONE 1e6 /* the same for a small table, where a field of one size is quicker */

KR_INLINE uint64_t hash(uint64_t word, uint64_t salt) { return (word ^ salt) * salt; }

KR_INLINE double fraction(uint64_t word, kr_pair racer) {
  return kr_open_unit(hash(word, racer.key));
}

KR_INLINE double speed(const kr_table *table, kr_pair racer) {
  return table->weights[racer.value] * table->scale;
}

static double finish_time(double u, double weight) { return -kr_ln(1 - u) / weight; }

static double pace(const kr_table *table, kr_pair racer) {
  return SLACK / (speed(table, racer) > 1 / NEVER ? speed(table, racer) : 1 / NEVER);
}

KR_INLINE double earliest_time(double u, double racer_pace) {
  return u * racer_pace * (1 + u * (1.0 / 2 + u * (1.0 / 3)));
}

KR_INLINE double latest_time(double u, double racer_pace) {
  return u * racer_pace *
         ((12 * (1 - u) + u * u) / (6 * SLACK * SLACK * SLACK * (2 - u) * (1 - u)));
}

bool kr_prepare_race(kr_table *table) {
  kr_sort_pairs(table->racers, table->count);
  table->horizon = (table->count <= SMALL_TABLE ? EVERYONE : FIELD) / kr_table_total(table);
  for (size_t i = 0; i < table->count; i++) {
    if (i > 0 && table->racers[i].key == table->racers[i - 1].key) return false;
    double u = table->horizon * speed(table, table->racers[i]) * (1 / SLACK);
    table->lanes[i].cutoff =
        u >= 1 ? UINT64_MAX : (uint64_t)(int64_t)(u * (double)KR_EXACT) << 11 | 2047;
    table->lanes[i].pace = pace(table, table->racers[i]);
  }
  return true;
}

/* Times every racer that could finish by `best`, as the winner does. */
static size_t photo_finish(const kr_table *table, uint64_t word, double best) {
  size_t winner = 0;
  for (size_t i = table->count; i-- > 0;) {
    kr_pair racer = table->racers[i];
    double u = fraction(word, racer);
    if (earliest_time(u, table->lanes[i].pace) > best) continue;
    double time = finish_time(u, speed(table, racer));
    if (time <= best) {
      best = time;
      winner = (size_t)racer.value;
    }
  }
  return winner;
}

/* Adds a bit for whether a racer misses its cutoff: a branch would be mispredicted. */
KR_INLINE uint64_t note(const kr_table *table, uint64_t word, size_t i, uint64_t misses) {
  return misses + misses + (table->lanes[i].cutoff < hash(word, table->racers[i].key));
}

/* A set bit for each of up to 64 racers from `start` that makes its cutoff. */
KR_INLINE uint64_t find_field(const kr_table *table, uint64_t word, size_t start) {
  size_t i = table->count - start > 64 ? start + 64 : table->count;
  uint64_t misses = UINT64_MAX;
  for (; i >= start + 4; i -= 4) {
    misses = note(table, word, i - 2, note(table, word, i - 1, misses));
    misses = note(table, word, i - 4, note(table, word, i - 3, misses));
  }
  while (i > start) misses = note(table, word, --i, misses);
  return ~misses;
}

size_t kr_race(const kr_table *table, uint64_t word) {
  /* The two lowest lower bounds. Positive doubles sort as their bits do, and the last bits can say
   * whose bound it is. */
  uint64_t first = UINT64_MAX, second = kr_bits(table->horizon);
  double over = DBL_MAX; /* by now somebody has finished */
  for (size_t start = 0; start < table->count; start += 64) {
    for (uint64_t field = find_field(table, word, start); field != 0; field &= field - 1) {
      size_t rank = start + kr_lowest_bit(field);
      double u = fraction(word, table->racers[rank]), racer_pace = table->lanes[rank].pace;
      double latest = latest_time(u, racer_pace);
      uint64_t bound =
          kr_bits(earliest_time(u, racer_pace)) / KR_MAX_ENTRIES * KR_MAX_ENTRIES | rank;
      uint64_t later = bound > first ? bound : first;
      second = later < second ? later : second;
      first = bound < first ? bound : first;
      over = over < latest ? over : latest;
    }
  }
  if (KR_RARE(kr_bits(over) >= second)) return photo_finish(table, word, over);
  return (size_t)table->racers[first % KR_MAX_ENTRIES].value;
}

/* A draft goes on to entries so light that their times would overflow. So it times a weight of
 * m * 2^e as m, and takes e from the exponent, for which a word has one more bit than a double. */
typedef struct {
  double m;
  uint64_t shift;
} split;

KR_INLINE split split_weight(double weight) {
  uint64_t lift = weight < DBL_MIN ? 53 : 0;
  uint64_t bits = kr_bits(lift ? weight * (double)KR_EXACT : weight);
  split parts = {kr_real(bits << 12 >> 12 | kr_bits(1)), (2047 + lift - (bits >> 52)) << 52};
  return parts;
}

/* It keeps its racers in a heap of (time, 2 * rank), with 1 added once the time is exact and no
 * longer a bound. */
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
  size_t count = 0;
  for (size_t rank = 0; rank < table->count; rank++) {
    kr_pair racer = racer_at(table, rank);
    if (table->weights[racer.value] == 0) continue;
    if (!table->racers && *kr_map_at(&draft->taken, rank)) continue;
    split weight = split_weight(table->weights[racer.value]);
    heap[count].key =
        kr_bits(earliest_time(fraction(draft->word, racer), SLACK / weight.m)) + weight.shift;
    heap[count++].value = 2 * rank;
  }
  for (size_t i = count / 2; i-- > 0;) sink(heap, count, i);
  while (draft->found < draft->wanted) {
    kr_pair racer = racer_at(table, (size_t)(heap[0].value / 2));
    if (heap[0].value & 1) {
      draft->order[draft->found++] = (int64_t)racer.value + 1;
      heap[0] = heap[--count];
    } else {
      split weight = split_weight(table->weights[racer.value]);
      heap[0].key = kr_bits(finish_time(fraction(draft->word, racer), weight.m)) + weight.shift;
      heap[0].value++;
    }
    sink(heap, count, 0);
  }
}

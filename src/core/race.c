/* The winner of one race: a cheap cutoff leaves a field of a few racers, whose bounds decide. */
#include "race.h"

#define NEVER 1e300 /* the pace of a weight that is zero, or as good as */

/* How many racers make their cutoffs, on average. In a small table it is quicker if all do, because
 * the field then always has one size. */
#define FIELD(count) ((count) <= 8 ? 1e6 : 4)

KR_INLINE double speed(const kr_table *table, kr_pair racer) {
  return table->weights[racer.value] * table->scale;
}

static double pace_of(const kr_table *table, kr_pair racer) {
  return KR_SLACK / (speed(table, racer) > 1 / NEVER ? speed(table, racer) : 1 / NEVER);
}

bool kr_prepare_race(kr_table *table) {
  kr_sort_pairs(table->racers, table->count);
  table->horizon = FIELD(table->count) / kr_table_total(table);
  for (size_t i = 0; i < table->count; i++) {
    if (i > 0 && table->racers[i].key == table->racers[i - 1].key) return false;
    double u = table->horizon * speed(table, table->racers[i]) * (1 / KR_SLACK);
    table->lanes[i].salt = table->racers[i].key;
    table->lanes[i].cutoff =
        u >= 1 ? UINT64_MAX : (uint64_t)(int64_t)(u * (double)KR_EXACT) << 11 | 2047;
    table->paces[i] = pace_of(table, table->racers[i]);
  }
  return true;
}

/* Times every racer that could finish by `best`, which the winner does. */
static size_t photo_finish(const kr_table *table, uint64_t word, double best) {
  size_t winner = 0;
  for (size_t i = table->count; i-- > 0;) {
    kr_pair racer = table->racers[i];
    double u = kr_race_unit(word, racer);
    if (kr_earliest_time(u, table->paces[i]) > best) continue;
    double time = kr_finish_time(u, speed(table, racer));
    if (time <= best) {
      best = time;
      winner = (size_t)racer.value;
    }
  }
  return winner;
}

/* Adds a bit for whether a racer misses its cutoff: a branch would be mispredicted. */
KR_INLINE uint64_t note(const kr_lane *lane, uint64_t word, uint64_t misses) {
  return misses + misses + (lane->cutoff < kr_race_hash(word, lane->salt));
}

/* A set bit for each of up to 64 racers that makes its cutoff. The last racer's is the lowest. */
KR_INLINE uint64_t find_field(const kr_lane *lane, const kr_lane *end, uint64_t word) {
  uint64_t misses = UINT64_MAX;
  for (; end - lane >= 4; lane += 4)
    misses =
        note(lane + 3, word, note(lane + 2, word, note(lane + 1, word, note(lane, word, misses))));
  for (; lane < end; lane++) misses = note(lane, word, misses);
  return ~misses;
}

size_t kr_race(const kr_table *table, uint64_t word) {
  /* The two lowest lower bounds. Positive doubles sort as their bits do, and the last bits can say
   * whose bound it is. */
  uint64_t first = UINT64_MAX, second = kr_bits(table->horizon);
  double over = DBL_MAX; /* by now somebody has finished */
  for (size_t start = 0; start < table->count; start += 64) {
    size_t end = table->count - start > 64 ? start + 64 : table->count;
    uint64_t field = find_field(table->lanes + start, table->lanes + end, word);
    for (; field != 0; field &= field - 1) {
      size_t rank = end - 1 - kr_lowest_bit(field);
      double u = kr_race_unit(word, table->racers[rank]), pace = table->paces[rank];
      double latest = kr_latest_time(u, pace);
      uint64_t bound = kr_bits(kr_earliest_time(u, pace)) / KR_MAX_ENTRIES * KR_MAX_ENTRIES | rank;
      uint64_t later = bound > first ? bound : first;
      second = later < second ? later : second;
      first = bound < first ? bound : first;
      over = over < latest ? over : latest;
    }
  }
  if (KR_RARE(kr_bits(over) >= second)) return photo_finish(table, word, over);
  return (size_t)table->racers[first % KR_MAX_ENTRIES].value;
}

/* keyroll for engines in C and C++: open the module, hand sources to scripts, and make the rolls
 * of scripts without a Lua state. Nothing here has shared state, so any thread may call it. */
#ifndef KEYROLL_H
#define KEYROLL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct lua_State;

#ifdef __cplusplus
extern "C" {
#endif

/* A key grows one part at a time from KEYROLL_EMPTY. Adding parts to a key is `fork`. */
typedef uint64_t keyroll_key;
#define KEYROLL_EMPTY ((keyroll_key)0)

keyroll_key keyroll_key_int(keyroll_key key, int64_t part);
keyroll_key keyroll_key_string(keyroll_key key, const char *part, size_t length);
keyroll_key keyroll_key_bool(keyroll_key key, bool part);

/* `keyroll.keyed(...)` as a plain value: copy it to clone it. */
typedef struct {
  keyroll_key key;
  uint64_t state;
} keyroll_rng;

keyroll_rng keyroll_keyed(keyroll_key key);

/* The rolls of the same names in Lua. Those with an `out` return false, and change nothing, where
 * Lua raises an error: a reversed range, a probability outside 0 to 1, a negative deviation. */
uint64_t keyroll_next_u64(keyroll_rng *rng);
double keyroll_float(keyroll_rng *rng);
bool keyroll_int(keyroll_rng *rng, int64_t lo, int64_t hi, int64_t *out);
bool keyroll_chance(keyroll_rng *rng, double p, bool *out);
bool keyroll_normal(keyroll_rng *rng, double mean, double sd, double *out);

/* `key` is the source's key, then the label, then the other parts. */
double keyroll_float_at(keyroll_key key);
bool keyroll_int_at(keyroll_key key, int64_t lo, int64_t hi, int64_t *out);
bool keyroll_chance_at(keyroll_key key, double p, bool *out);

/* Pushes a new module table; for `luaL_requiref` or `package.preload`. May raise a Lua error. */
int luaopen_keyroll(struct lua_State *L);

/* Pushes a keyed source that is a copy of `rng`. May raise a Lua error. */
void keyroll_push(struct lua_State *L, keyroll_rng rng);

#ifdef __cplusplus
}
#endif

#endif

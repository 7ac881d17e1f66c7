/* Prints rolls made through keyroll.h, for engine_spec.lua to compare. */
#include "keyroll.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <lualib.h>

static const char *show(bool value) { return value ? "true" : "false"; }

int main(void) {
  keyroll_key key = keyroll_key_string(keyroll_key_int(KEYROLL_EMPTY, -42), "loot", 4);
  keyroll_rng rng = keyroll_keyed(keyroll_key_bool(key, true));
  int64_t whole = 0;
  double real = 0;
  bool yes = false;
  for (int i = 1; i <= 20; i++) {
    printf("0x%016" PRIx64, keyroll_next_u64(&rng));
    printf(" %.17g", keyroll_float(&rng));
    if (keyroll_int(&rng, -5, 1000, &whole) && keyroll_chance(&rng, 0.5, &yes) &&
        keyroll_normal(&rng, 1, 2, &real))
      printf(" %" PRId64 " %s %.17g\n", whole, show(yes), real);
    key = keyroll_key_int(keyroll_key_string(rng.key, "ore", 3), i);
    if (keyroll_int_at(key, 1, 20, &whole) && keyroll_chance_at(key, 0.5, &yes))
      printf("%.17g %" PRId64 " %s\n", keyroll_float_at(key), whole, show(yes));
  }
  printf("accepted %d\n", keyroll_int(&rng, 2, 1, &whole) + keyroll_chance(&rng, 25, &yes) +
                              keyroll_normal(&rng, 0, -1, &real));

  /* The source is pushed before the module is opened. */
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  int status = luaL_loadstring(
      L,
      "local rng, open = ... print(rng:save() .. ' ' .. tostring(open().load(rng:save()) == rng))");
  keyroll_push(L, rng);
  lua_pushcfunction(L, luaopen_keyroll);
  status |= lua_pcall(L, 2, 0, 0);
  lua_close(L);
  return status;
}

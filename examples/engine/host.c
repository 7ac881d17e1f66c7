/* An engine that runs sandboxed mods for 100,000 agents, with one Lua state for each thread:
 *
 *   host THREADS MOD...
 *
 * Threads take agents from a shared queue, in an order that differs from run to run. The result
 * does not, because each agent's rolls are keyed by (seed, tick, system, agent). */
#include "keyroll.h"

#include <inttypes.h>
#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdlib.h>

enum { SEED = 2027, AGENTS = 100000, TICKS = 5, BATCH = 250, MAX_THREADS = 64 };

static int64_t wealth[AGENTS];
static int tick, next_agent;
static pthread_mutex_t queue = PTHREAD_MUTEX_INITIALIZER;

static void check(lua_State *L, int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  exit(EXIT_FAILURE);
}

/* Leaves each mod's update function on the stack. A mod's only global is its own copy of keyroll.
 */
static lua_State *new_state(int mod_count, char **mods) {
  lua_State *L = luaL_newstate();
  luaL_checkstack(L, mod_count + LUA_MINSTACK, "too many mods");
  for (int i = 0; i < mod_count; i++) {
    check(L, luaL_loadfilex(L, mods[i], "t"));
    lua_newtable(L);
    lua_pushcfunction(L, luaopen_keyroll);
    check(L, lua_pcall(L, 0, 1, 0));
    lua_setfield(L, -2, "keyroll");
    lua_setupvalue(L, -2, 1);
    check(L, lua_pcall(L, 0, 1, 0));
  }
  return L;
}

static keyroll_key key_for(int system, int agent) {
  keyroll_key key = keyroll_key_int(keyroll_key_int(KEYROLL_EMPTY, SEED), tick);
  return keyroll_key_int(keyroll_key_int(key, system), agent);
}

/* System 0 is the engine's own, and rolls in C. Each mod is one more. */
static void update(lua_State *L, int agent) {
  keyroll_rng rng = keyroll_keyed(key_for(0, agent));
  int64_t wage = 0;
  if (keyroll_int(&rng, 1, 10, &wage)) wealth[agent] += wage;
  for (int system = 1; system <= lua_gettop(L); system++) {
    lua_pushvalue(L, system);
    keyroll_push(L, keyroll_keyed(key_for(system, agent)));
    lua_pushinteger(L, wealth[agent]);
    check(L, lua_pcall(L, 2, 1, 0));
    wealth[agent] = lua_tointeger(L, -1);
    lua_pop(L, 1);
  }
}

static void *work(void *state) {
  for (;;) {
    pthread_mutex_lock(&queue);
    int first = next_agent;
    next_agent += BATCH;
    pthread_mutex_unlock(&queue);
    if (first >= AGENTS) return NULL;
    for (int agent = first; agent < first + BATCH; agent++) update((lua_State *)state, agent);
  }
}

int main(int argc, char **argv) {
  lua_State *states[MAX_THREADS];
  pthread_t threads[MAX_THREADS];
  long count = argc > 2 ? strtol(argv[1], NULL, 10) : 0;
  if (count < 1 || count > MAX_THREADS) {
    (void)fprintf(stderr, "usage: host THREADS MOD..., with 1 to %d threads\n", MAX_THREADS);
    return EXIT_FAILURE;
  }
  for (int i = 0; i < count; i++) states[i] = new_state(argc - 2, argv + 2);
  for (tick = 1; tick <= TICKS; tick++) {
    next_agent = 0;
    for (int i = 0; i < count; i++)
      if (pthread_create(&threads[i], NULL, work, states[i]) != 0) abort();
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
  }
  for (int i = 0; i < count; i++) lua_close(states[i]);

  keyroll_key digest = KEYROLL_EMPTY;
  int64_t total = 0;
  for (int agent = 0; agent < AGENTS; agent++) {
    digest = keyroll_key_int(digest, wealth[agent]);
    total += wealth[agent];
  }
  printf("%d agents, %d ticks: wealth %" PRId64 ", digest 0x%016" PRIx64 "\n", AGENTS, TICKS, total,
         digest);
  return EXIT_SUCCESS;
}

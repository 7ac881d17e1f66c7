/* Runs a script with at most 8 MB, again and again. In run N, the Nth allocation inside the
 * script's calls of attempt(fn) fails, as do all after it until that call returns. It stops at the
 * first run in which none failed. The script gets `attempt` and luaopen_keyroll as its arguments.
 */
#include "keyroll.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

#define CAP (8u << 20)

static struct {
  size_t live, blocks;
  long until_failure;
  bool is_armed, has_failed;
} heap;

static void *allocate(void *unused, void *block, size_t old_size, size_t size) {
  (void)unused;
  if (!block) old_size = 0;
  if (size > old_size) {
    heap.has_failed |= heap.is_armed && --heap.until_failure <= 0;
    if ((heap.is_armed && heap.has_failed) || heap.live + size - old_size > CAP) return NULL;
  }
  heap.live += size - old_size;
  heap.blocks += (size_t)(size > 0) - (size_t)(block != NULL);
  if (size > 0) return realloc(block, size);
  free(block);
  return NULL;
}

/* Returns whether fn finished, and its result or error. */
static int attempt(lua_State *L) {
  heap.is_armed = !heap.has_failed;
  int status = lua_pcall(L, 0, 1, 0);
  heap.is_armed = false;
  lua_pushboolean(L, status == 0);
  lua_insert(L, 1);
  return 2;
}

static bool run(const char *script) {
#if LUA_VERSION_NUM >= 505
  lua_State *L = lua_newstate(allocate, NULL, 0);
#else
  lua_State *L = lua_newstate(allocate, NULL);
#endif
  luaL_openlibs(L);
  int status = luaL_loadfile(L, script);
  if (status == 0) {
    lua_pushcfunction(L, attempt);
    lua_pushcfunction(L, luaopen_keyroll);
    status = lua_pcall(L, 2, 0, 0);
  }
  if (status != 0) puts(lua_tostring(L, -1));
  lua_close(L);
  if (heap.blocks != 0) puts("memory leaked");
  return status == 0 && heap.blocks == 0;
}

int main(int argc, char **argv) {
  long runs = 0;
  bool ok = argc == 2;
  while (ok && (runs == 0 || heap.has_failed)) {
    heap.until_failure = ++runs;
    heap.has_failed = false;
    ok = run(argv[1]);
  }
  printf("%ld runs\n", runs);
  return !ok;
}

/* libFuzzer's way into the checks of tools/fuzz.lua. KEYROLL_FUZZ names the parser. */
#include "keyroll.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdlib.h>

static lua_State *L;

static void check(int status) {
  if (status == LUA_OK) return;
  (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  abort();
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc;
  (void)argv;
  L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "keyroll", luaopen_keyroll, 0);
  check(luaL_dofile(L, "tools/fuzz.lua"));
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  lua_pushvalue(L, -1);
  lua_pushlstring(L, (const char *)data, size);
  check(lua_pcall(L, 1, 0, 0));
  return 0;
}

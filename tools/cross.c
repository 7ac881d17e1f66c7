/* Lua with keyroll linked in, as small as it can be, to run on other machines: cross SCRIPT FILE */
#include "keyroll.h"

#include <lauxlib.h>
#include <lualib.h>

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_requiref(L, "keyroll", luaopen_keyroll, 0);
  int status = luaL_loadfile(L, argv[1]);
  lua_pushstring(L, argc > 2 ? argv[2] : NULL);
  if (status == LUA_OK) status = lua_pcall(L, 1, 0, 0);
  if (status != LUA_OK) puts(lua_tostring(L, -1));
  lua_close(L);
  return status;
}

#include "fill.h"

#include "module.h"

#define MIN_STACKED 32 /* items that repay the call of the constructor */

static const char constructor = 0; /* a registry key */

/* The constructor needs room for a copy of the items. It is Lua code, which a host's hook would
 * count, step into or try to yield from; and what has gone through a tap cannot be put back. */
static bool can_stack(lua_State *L, const kr_source *source, size_t length) {
  return length >= MIN_STACKED && !(source && source->taps) && !lua_gethookmask(L) &&
         kr_make_room(L, 2 * length);
}

kr_fill kr_new_fill(lua_State *L, kr_source *source, size_t length) {
  bool is_stacked = can_stack(L, source, length);
  if (is_stacked)
    kr_rawgetp(L, LUA_REGISTRYINDEX, &constructor);
  else
    lua_createtable(L, (int)length, 0);
  kr_fill fill = {
      {lua_gettop(L), true, (int64_t)length}, is_stacked, source, source ? source->gen.state : 0};
  return fill;
}

kr_fill kr_begin_fill(lua_State *L, kr_source *source, int arg, size_t length) {
  lua_settop(L, arg);
  if (lua_isnil(L, arg)) return kr_new_fill(L, source, length);
  kr_fill fill = {kr_check_list(L, arg, KR_WRITE), false, NULL, 0};
  if (!fill.list.is_plain) lua_pushvalue(L, arg);
  return fill;
}

void kr_open_fills(lua_State *L) {
  if (luaL_loadstring(L, "return {...}") != 0) lua_error(L);
  kr_rawsetp(L, LUA_REGISTRYINDEX, &constructor);
}

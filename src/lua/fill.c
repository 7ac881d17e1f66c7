#include "fill.h"

#include "module.h"

#define MIN_STACKED 32 /* items that repay the call of the constructor */

static const char constructor = 0; /* a registry key */

/* The constructor needs room for a copy of the items. It is Lua code, which a host's hook would
 * count, step into or try to yield from; and what has gone through a tap cannot be put back. */
static bool can_stack(lua_State *L, const kr_source *source, size_t length) {
  return length >= MIN_STACKED && !source->taps && !lua_gethookmask(L) &&
         kr_make_room(L, 2 * length);
}

kr_fill kr_begin_fill(lua_State *L, kr_source *source, int arg, size_t length) {
  kr_fill fill = {{arg + 1, true, (int64_t)length}, false, source, source->gen.state};
  lua_settop(L, arg);
  if (!lua_isnil(L, arg)) {
    fill.list = kr_check_list(L, arg, KR_WRITE);
    if (!fill.list.is_plain) lua_pushvalue(L, arg);
  } else if (can_stack(L, source, length)) {
    fill.is_stacked = true;
    kr_rawgetp(L, LUA_REGISTRYINDEX, &constructor);
  } else {
    kr_new_list(L, length);
  }
  return fill;
}

void kr_open_fills(lua_State *L) {
  if (luaL_loadstring(L, "return {...}") != 0) lua_error(L);
  kr_rawsetp(L, LUA_REGISTRYINDEX, &constructor);
}

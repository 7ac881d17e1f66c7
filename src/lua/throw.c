/* rng:dice, and the cache of dice text that it keeps. */
#include "dice.h"
#include "errors.h"
#include "module.h"
#include "tap.h"

#define CACHE_OVERHEAD 192 /* Lua's own bytes for an entry, generously */
#define CACHE_SIZE_SLOT 1  /* the one entry that is not text: the bytes held */

const char kr_dice_cache = 0;

/* The upvalues of rng:dice. */
#define CACHE lua_upvalueindex(1)
#define SIDES lua_upvalueindex(2)
#define VALUE lua_upvalueindex(3)
#define KEPT lua_upvalueindex(4)

static void clear_table(lua_State *L, int table) {
  for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, table)) {
    kr_copy(L, -2, -1);
    lua_pushnil(L);
  }
}

/* Adds the dice on top of the stack. A full cache starts again, in place: jit.lua holds it too. */
static void remember(lua_State *L, int text) {
  size_t size = kr_rawlen(L, -1) + kr_rawlen(L, text) + CACHE_OVERHEAD;
  size_t held = kr_size_at(L, CACHE, CACHE_SIZE_SLOT) + size;
  if (held > KR_MAX_DICE_CACHE) {
    clear_table(L, CACHE);
    held = size;
  }
  kr_push_integer(L, held);
  kr_rawseti(L, CACHE, CACHE_SIZE_SLOT);
  lua_pushvalue(L, text);
  lua_pushvalue(L, -2);
  lua_rawset(L, CACHE);
}

/* Text or parsed dice. It leaves values on the stack, which keep the result alive. */
KR_INLINE const kr_dice *check_dice(lua_State *L, int arg) {
  kr_parsed *parsed = (kr_parsed *)kr_test_tag(L, arg, &kr_dice_family);
  if (parsed && kr_push_proof(L, arg)) return &parsed->dice;
  lua_pushvalue(L, arg);
  lua_rawget(L, CACHE);
  parsed = (kr_parsed *)lua_touserdata(L, -1);
  if (KR_RARE(!parsed)) {
    parsed = kr_push_dice(L, arg);
    remember(L, arg);
  }
  return &parsed->dice;
}

/* Fills the table at 3. */
static void list_faces(lua_State *L, const kr_dice *dice, const kr_face *faces, size_t count) {
  clear_table(L, 3);
  for (size_t i = 0; i < count; i++) {
    lua_createtable(L, 0, 3);
    lua_pushvalue(L, SIDES);
    kr_push_integer(L, kr_width(dice->steps[faces[i].step].faces));
    lua_rawset(L, -3);
    lua_pushvalue(L, VALUE);
    kr_push_integer(L, faces[i].value);
    lua_rawset(L, -3);
    lua_pushvalue(L, KEPT);
    lua_pushboolean(L, faces[i].kept);
    lua_rawset(L, -3);
    kr_rawseti(L, 3, i + 1);
  }
}

static int64_t roll_in_full(lua_State *L, const kr_dice *dice, kr_source *source, bool lists) {
  kr_roller roller = kr_roller_of(L, source);
  kr_face few[KR_FEW_FACES], *faces = few;
  size_t room = lists ? dice->draws : dice->pool, count = 0;
  if (room > KR_FEW_FACES) faces = (kr_face *)kr_new_userdata(L, room * sizeof *faces, false);
  int64_t total = kr_roll_dice(dice, &roller, faces, lists ? &count : NULL);
  if (lists) list_faces(L, dice, faces, count);
  return total;
}

static bool check_faces(lua_State *L) {
  lua_settop(L, 3);
  if (lua_type(L, 2) == LUA_TNUMBER) kr_push_dice(L, 2); /* dice(2, 6): the first mistake is here */
  if (!lua_isnil(L, 3) && !lua_istable(L, 3))
    kr_arg_error(L, 3, "a table for the faces expected, got %s", kr_show(L, 3));
  return lua_istable(L, 3);
}

/* rng:dice(text_or_dice [, faces]) */
static int source_dice(lua_State *L) {
  kr_source *source = kr_check_source(L);
  bool lists = lua_gettop(L) != 2 && check_faces(L);
  const kr_dice *dice = check_dice(L, 2);
  bool is_basic = dice->is_basic && !lists && !source->taps;
  kr_push_integer(L, KR_RARE(!is_basic) ? roll_in_full(L, dice, source, lists)
                                        : kr_roll_basic(dice, &source->gen));
  return 1;
}

void kr_open_throws(lua_State *L) {
  lua_newtable(L);
  lua_pushvalue(L, -1);
  kr_rawsetp(L, LUA_REGISTRYINDEX, &kr_dice_cache);
  lua_pushliteral(L, "sides");
  lua_pushliteral(L, "value");
  lua_pushliteral(L, "kept");
  lua_pushcclosure(L, source_dice, 4);
  for (int kind = 0; kind < KR_KINDS; kind++) {
    if (kind == KR_WORLD) continue;
    kr_push_methods(L, &kr_source_types[kind]);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "dice");
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}

/* Rolls that choose among the items of a list. They draw first and then read, so on meeting a hole
 * they put the generator back. */
#include "../core/order.h"
#include "args.h"
#include "fill.h"
#include "module.h"
#include "stack.h"
#include "tap.h"
#include "weighted.h"

/* A list, and the draws made for it. */
typedef struct {
  kr_source *source;
  uint64_t state; /* before those draws */
  kr_list list;
} choice;

KR_INLINE choice begin_choice(kr_source *source, kr_list list) {
  choice c = {source, source->gen.state, list};
  return c;
}

KR_INLINE void push_item(lua_State *L, const choice *c, int64_t i) {
  kr_push_drawn_item(L, &c->list, i, &c->source->gen.state, c->state);
}

KR_INLINE bool pick_from_roster(lua_State *L, kr_source *source, const kr_weighted *weighted) {
  lua_pushvalue(L, 2);
  if (KR_RARE(kr_typed_rawget(L, lua_upvalueindex(1)) == LUA_TNIL)) return false;
  kr_push_pick(L, source, &weighted->table);
  return true;
}

/* rng:pick(list), rng:pick(weighted). Its upvalue is the roster of weighted tables. */
static int source_pick(lua_State *L) {
  kr_source *source = kr_check_source(L);
  kr_check_top(L, 2, "pick(list), sample(list, k) or weighted(items, weights)");
  const kr_weighted *userdata = (const kr_weighted *)lua_touserdata(L, 2);
  if (userdata && (pick_from_roster(L, source, userdata) || kr_pick_weighted(L, source))) return 1;
  choice c = begin_choice(source, kr_check_list(L, 2, KR_READ));
  if (KR_RARE(c.list.length == 0))
    kr_arg_error(L, 2, "the list is empty; give it an item, or use weighted for a table of names");
  kr_roller roller = kr_roller_of(L, source);
  push_item(L, &c, (int64_t)kr_draw(&roller, KR_PICK, (uint64_t)c.list.length, 0));
  return 1;
}

/* rng:sample(list, k), rng:sample(weighted, k) */
static int source_sample(lua_State *L) {
  kr_source *source = kr_check_source(L);
  kr_check_top(L, 3, "sample(list, k), or sample(keyroll.weighted(items, weights), k)");
  if (kr_sample_weighted(L, source)) return 1;
  choice c = begin_choice(source, kr_check_list(L, 2, KR_READ));
  size_t count = kr_check_count(L, 3);
  if ((int64_t)count > c.list.length)
    kr_arg_error(L, 3, "cannot take %d items from a list of %d; ask for fewer", (int)count,
                 (int)c.list.length);
  kr_scratch scratch;
  int64_t *order = (int64_t *)kr_borrow(L, &scratch, kr_sample_size(count, c.list.length));
  kr_fill sample = kr_fill_items(L, source, count);
  kr_roller roller = kr_roller_of(L, source);
  kr_sample(&roller, order, count, c.list.length);
  for (int64_t i = 1; i <= (int64_t)count; i++) {
    push_item(L, &c, order[i - 1]);
    kr_add_item(&sample, i);
  }
  kr_end_fill(L, sample);
  return 1;
}

typedef struct {
  kr_list list;
  int32_t *onward;
  int64_t moved;
} progress;

/* (list, its items in their slots, progress) */
static int move_onward(lua_State *L) {
  progress *p = (progress *)lua_touserdata(L, 3);
  for (; p->moved < p->list.length; p->moved++) {
    kr_fetch(L, 2, p->moved + 1);
    kr_set_item(L, &p->list, p->onward[p->moved]);
  }
  return 0;
}

/* A __newindex can fail half way, which would leave some items twice in the list and others not at
 * all. Those already overwritten are then put back. */
static void rearrange_by_copy(lua_State *L, const choice *c, int32_t *places) {
  size_t count = (size_t)c->list.length;
  kr_scratch scratch;
  progress p = {{1, c->list.is_plain, c->list.length}, NULL, 0};
  p.onward = (int32_t *)kr_borrow(L, &scratch, count * sizeof *p.onward);
  kr_stage_moves(places, p.onward, count);
  int slots = kr_new_list(L, count).index;
  for (int64_t i = 0; i < c->list.length; i++) {
    push_item(L, c, i + 1);
    kr_rawseti(L, slots, places[i]);
  }
  lua_pushcfunction(L, move_onward);
  lua_pushvalue(L, c->list.index);
  lua_pushvalue(L, slots);
  lua_pushlightuserdata(L, &p);
  if (lua_pcall(L, 3, 0, 0) == 0) return;
  c->source->gen.state = c->state;
  for (int64_t i = 0; i < p.moved; i++) {
    kr_fetch(L, slots, places[p.onward[i] - 1]);
    kr_set_item(L, &c->list, p.onward[i]);
  }
  lua_error(L);
}

/* Calls into Lua are the cost of a shuffle, and this makes the fewest: two for each item. False if
 * the list is too long or not plain, as a finalizer may have left it by now. */
static bool rearrange_on_stack(lua_State *L, const choice *c, const int32_t *places) {
  lua_State *stack = c->list.is_plain ? kr_take_stack(L, (size_t)c->list.length) : NULL;
  if (!stack || lua_getmetatable(L, c->list.index)) return false;
  lua_pushvalue(L, c->list.index);
  lua_xmove(L, stack, 1);
  int list = lua_gettop(stack);
  for (int64_t i = 1; i <= c->list.length; i++) {
    if (kr_typed_fetch(stack, list, i) != LUA_TNIL) continue;
    c->source->gen.state = c->state;
    kr_refuse_hole(L, 2, i);
  }
  for (int64_t i = c->list.length; i-- > 0;) kr_overwrite(stack, list, places[i]);
  kr_give_back_stack(L, stack);
  return true;
}

/* rng:shuffle(list) */
static int source_shuffle(lua_State *L) {
  kr_source *source = kr_check_source(L);
  kr_check_top(L, 2, "shuffle(list)");
  choice c = begin_choice(source, kr_check_list(L, 2, KR_READ | KR_WRITE));
  size_t count = kr_check_length(L, 2, c.list.length, KR_MAX_BULK);
  kr_scratch scratch;
  int32_t *places = (int32_t *)kr_borrow(L, &scratch, count * sizeof *places);
  kr_roller roller = kr_roller_of(L, source);
  kr_draw_swaps(&roller, places, count);
  kr_follow_swaps(places, count);
  if (!rearrange_on_stack(L, &c, places)) rearrange_by_copy(L, &c, places);
  lua_settop(L, 2);
  return 1;
}

const luaL_Reg kr_item_methods[] = {
    {"pick", source_pick},
    {"shuffle", source_shuffle},
    {"sample", source_sample},
    {"weighted", kr_weighted_once},
    {NULL, NULL},
};

void kr_open_items(lua_State *L) {
  kr_push_roster(L, &kr_weighted_family);
  kr_enclose_method(L, &kr_item_methods[0], 1);
}

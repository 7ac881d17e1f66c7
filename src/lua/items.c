/* Rolls that choose among the items of a list. They draw first and then read, so on meeting a hole
 * they put the generator back. */
#include "../core/order.h"
#include "args.h"
#include "list.h"
#include "module.h"
#include "tap.h"
#include "weighted.h"

/* A list, and the draws made for it. */
typedef struct {
  kr_source *source;
  uint64_t state; /* before those draws */
  kr_list list;
  int64_t *order;
  size_t count;
} choice;

KR_INLINE choice begin_choice(kr_source *source, kr_list list) {
  choice c = {source, source->gen.state, list, NULL, 0};
  return c;
}

KR_INLINE void push_item(lua_State *L, const choice *c, int64_t i) {
  kr_push_drawn_item(L, &c->list, i, &c->source->gen.state, c->state);
}

/* Pushes a new list of the chosen items. */
static void gather(lua_State *L, const choice *c) {
  lua_createtable(L, (int)c->count, 0);
  for (size_t i = 0; i < c->count; i++) {
    push_item(L, c, c->order[i]);
    kr_rawseti(L, -2, i + 1);
  }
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
  c.count = kr_check_count(L, 3);
  if ((int64_t)c.count > c.list.length)
    kr_arg_error(L, 3, "cannot take %d items from a list of %d; ask for fewer", (int)c.count,
                 (int)c.list.length);
  kr_scratch scratch;
  c.order = (int64_t *)kr_borrow(L, &scratch, kr_sample_size(c.count, c.list.length));
  kr_roller roller = kr_roller_of(L, source);
  kr_sample(&roller, c.order, c.count, c.list.length);
  gather(L, &c);
  return 1;
}

typedef struct {
  const choice *c;
  size_t written;
} progress;

/* (list, gathered items, progress) */
static int write_back(lua_State *L) {
  progress *p = (progress *)lua_touserdata(L, 3);
  kr_list list = {1, p->c->list.is_plain, 0};
  for (; p->written < p->c->count; p->written++) {
    kr_fetch(L, 2, p->written + 1);
    kr_set_item(L, &list, (int64_t)p->written + 1);
  }
  return 0;
}

/* A __newindex can fail half way, which would leave some items twice in the list and others not at
 * all. Those already overwritten are then put back. */
static void rearrange_with_care(lua_State *L, const choice *c) {
  progress p = {c, 0};
  gather(L, c);
  int gathered = lua_gettop(L);
  lua_pushcfunction(L, write_back);
  lua_pushvalue(L, c->list.index);
  lua_pushvalue(L, gathered);
  lua_pushlightuserdata(L, &p);
  if (lua_pcall(L, 3, 0, 0) == 0) return;
  c->source->gen.state = c->state;
  for (size_t i = 0; i < c->count; i++) {
    if (c->order[i] > (int64_t)p.written) continue;
    kr_fetch(L, gathered, i + 1);
    kr_set_item(L, &c->list, c->order[i]);
  }
  lua_error(L);
}

/* Calls into Lua are the cost of a shuffle, and this makes the fewest: two for each item. */
static void rearrange_on_stack(lua_State *L, const choice *c) {
  for (size_t i = 0; i < c->count; i++) push_item(L, c, c->order[i]);
  for (size_t i = c->count; i > 0; i--) kr_overwrite(L, c->list.index, i);
}

/* rng:shuffle(list) */
static int source_shuffle(lua_State *L) {
  kr_source *source = kr_check_source(L);
  kr_check_top(L, 2, "shuffle(list)");
  choice c = begin_choice(source, kr_check_list(L, 2, KR_READ | KR_WRITE));
  c.count = kr_check_length(L, 2, c.list.length, KR_MAX_BULK);
  kr_scratch scratch;
  c.order = (int64_t *)kr_borrow(L, &scratch, c.count * sizeof *c.order);
  kr_roller roller = kr_roller_of(L, source);
  kr_shuffle(&roller, c.order, c.count);
  if (c.list.is_plain && kr_make_room(L, c.count))
    rearrange_on_stack(L, &c);
  else
    rearrange_with_care(L, &c);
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

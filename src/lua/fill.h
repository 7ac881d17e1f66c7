/* Lists that a call writes from the first item to the last.
 *
 * To store an item through the API costs more than to make it. So the items of a new list wait on
 * the stack where they can, and a Lua table constructor then takes them all in one instruction. */
#ifndef KR_FILL_H
#define KR_FILL_H

#include "list.h"
#include "source.h"

typedef struct {
  kr_list list; /* while the items are stacked, the constructor stands in its place */
  bool is_stacked;
  kr_source *source; /* that draws the items, or NULL */
  uint64_t state;    /* before those draws */
} kr_fill;

KR_EXTERN kr_fill kr_new_fill(lua_State *L, kr_source *source, size_t length);

/* Begins on the optional last argument `into`, or else on a new list. */
KR_EXTERN kr_fill kr_begin_fill(lua_State *L, kr_source *source, int arg, size_t length);

/* Takes item i from the top of the stack. */
KR_INLINE void kr_fill_item(lua_State *L, const kr_fill *fill, int64_t i) {
  if (!fill->is_stacked) kr_set_item(L, &fill->list, i);
}

/* Leaves the list on top of the stack. If it cannot be made, the generator is put back. */
KR_INLINE void kr_end_fill(lua_State *L, const kr_fill *fill) {
  if (!fill->is_stacked || lua_pcall(L, (int)fill->list.length, 1, 0) == 0) return;
  if (fill->source) fill->source->gen.state = fill->state;
  lua_error(L);
}

#endif

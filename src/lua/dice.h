/* Parsed dice as a userdata. */
#ifndef KR_LUA_DICE_H
#define KR_LUA_DICE_H

#include "../core/dice.h"
#include "object.h"

/* The steps follow in the same userdata, and then the text. */
typedef struct {
  kr_tag tag;
  kr_dice dice;
  size_t text_length;
} kr_parsed;

KR_EXTERN const kr_family kr_dice_family;

/* Parses the text at `arg`. */
KR_EXTERN kr_parsed *kr_push_dice(lua_State *L, int arg);

/* The registry key of a table from dice text to parsed dice. */
KR_EXTERN const char kr_dice_cache;

/* A roll that lists no faces needs no more room than this, unless it drops dice from a big pool. */
#define KR_FEW_FACES 256

#endif

-- LuaJIT cannot compile a call through the Lua C API, but it can compile one through the FFI. So
-- this chunk wraps the busiest methods. A wrapper only sorts its arguments and moves values: the checks
-- and the arithmetic are in jit_natives.c. Whenever that declines, by giving NaN, the wrapper tail-calls the
-- ordinary method, which makes the roll or raises the error.
--
-- The FFI takes any userdata for a pointer and cannot see its size, so the wrappers pass on only
-- objects that they find in the rosters which every new object joins.

---@alias keyroll.Set table<any, any>

---@type table, table, table<string, any[]>, table[], keyroll.Set, keyroll.Set, keyroll.Set, keyroll.Set
local loaded, preload, natives, method_tables, sources, worlds, tables, dice = ...

local base, open_ffi, open_new = loaded._G, preload.ffi, preload["table.new"]
local type, select, pairs = base.type, base.select, base.pairs
local getmetatable, setmetatable = base.getmetatable, base.setmetatable
local has_base = type and select and pairs and getmetatable and setmetatable and loaded.table and open_new
if not (has_base and (loaded.ffi or open_ffi) and loaded.jit.status()) then
  return
end
loaded.jit.off(true) -- for this function, which runs once, and not for those that it makes

local ffi = loaded.ffi
if not ffi then
  -- Opening the FFI puts it in package.loaded, where a host that means to withhold it would not
  -- look. It must never be opened twice, so a later require gets this same one.
  ffi = open_ffi()
  loaded.ffi = nil
  function preload.ffi()
    return ffi
  end
end

---@type table<string, function>
local c = {}
for name, native in pairs(natives) do
  c[name] = ffi.cast(native[1], native[2])[0]
end
local c_int, c_float, c_float_in, c_chance, c_ratio = c.int, c.float, c.float_in, c.chance, c.ratio
local c_below, c_normal, c_dice, c_undo = c.below, c.normal, c.dice, c.undo
local c_word, c_label, c_int_at, c_float_at, c_chance_at = c.word, c.label, c.int_at, c.float_at, c.chance_at
local c_pick, c_pick_weighted, c_pick_once = c.pick, c.pick_weighted, c.pick_once
local c_ints, c_floats, c_grid, c_shuffle, c_sample = c.ints, c.floats, c.grid, c.shuffle, c.sample

-- Opening table.new adds it to the `table` library, which is not ours to change.
local added = loaded.table.new
---@type fun(items: integer, names: integer): table
local new_table = open_new()
loaded.table.new = added
local new_buffer = ffi.typeof("double[?]")

local NAN = 0 / 0
local MAX_COUNT = 2 ^ 20 -- larger jobs are left to the ordinary methods, which need no buffer
local MAX_SPARE = 2 ^ 17 -- numbers; a larger buffer does not stay between calls
local MAX_CACHED = 256 -- strings in a cache, and bytes in each

local spare, spare_size = nil, -1

---A finalizer may roll while a wrapper is reading its buffer, so a buffer in use is not the spare.
---@param size number
---@return any buffer
---@return number room
local function borrow(size)
  if size > spare_size then
    return new_buffer(size), size
  end
  local buffer, room = spare, spare_size
  spare, spare_size = nil, -1
  return buffer, room
end

---@param buffer any
---@param room number
local function give_back(buffer, room)
  if room <= MAX_SPARE then
    spare, spare_size = buffer, room
  end
end

---`== nil` would call the __eq of a cdata.
---@param value any
---@return boolean
local function is_nil(value)
  return type(value) == "nil"
end

---@param value any
---@return boolean
local function is_plain(value)
  return type(value) == "table" and is_nil(getmetatable(value))
end

---@param a any
---@param b any
---@return boolean
local function are_numbers(a, b)
  return type(a) == "number" and type(b) == "number"
end

---@param n any
---@return boolean
local function is_count(n)
  return type(n) == "number" and n >= 0 and n <= MAX_COUNT
end

---A game has few labels, and the compiler lifts a look-up out of a loop, which it cannot do for a
---call. What the cache has no room for is declined.
---@param make fun(text: string): any
---@return table<any, any>
local function new_string_cache(make)
  local count = 0
  return setmetatable({}, {
    __index = function(cache, text)
      if type(text) == "string" and #text < MAX_CACHED and count < MAX_CACHED then
        local made = make(text)
        cache[text], count = made, count + 1
        return made
      end
    end,
  })
end

local words = new_string_cache(function(text)
  return c_word(text, #text)
end)

local memos = new_string_cache(function(label)
  local memo = new_buffer(3)
  c_label(memo, label, #label)
  return memo
end)

---The word of a key part, if it is one of the common sorts. The FFI would cut 2.5 to 2.
---@param value any
---@return any
local function part(value)
  if type(value) == "number" then
    return value % 1 == 0 and value > -2 ^ 53 and value < 2 ^ 53 and value
  end
  return words[value]
end

---@return any memo
local function memo_of(self, label)
  return (sources[self] or worlds[self]) and memos[label]
end

---@return any p
---@return any q
---@return any r
---@return any are_all_words
local function words_of(parts, p, q, r)
  p, q, r = parts < 1 and 0 or part(p), parts < 2 and 0 or part(q), parts < 3 and 0 or part(r)
  return p, q, r, parts <= 3 and p and q and r
end

---Moves the `count` numbers that C has written into a list.
---@return table?
local function deliver(count, buffer, room, into)
  if count ~= count then
    return nil
  end
  into = into or new_table(count, 0)
  for i = 1, count do
    into[i] = buffer[i - 1]
  end
  give_back(buffer, room)
  return into
end

---The items at the `count` positions that C has written. At a hole, the draws are undone.
---@return table?
local function gather(self, count, buffer, room, list)
  if count ~= count then
    return nil
  end
  local items = new_table(count, 0)
  for i = 1, count do
    local item = list[buffer[i - 1]]
    if is_nil(item) then
      c_undo(self)
      return nil
    end
    items[i] = item
  end
  give_back(buffer, room)
  return items
end

---Each takes the number of arguments, then the arguments, and gives nil to decline.
---@type table<string, fun(n: integer, self: any, ...): any>
local fast = {}

---@param result number
---@return number?
local function number(result)
  return result == result and result or nil
end

---@param result number
---@return boolean?
local function boolean(result)
  if result == result then
    return result == 1
  end
end

function fast.int(n, self, a, b)
  if sources[self] and n == 2 and are_numbers(a, b) then
    return number(c_int(self, a, b))
  elseif sources[self] and n == 1 and type(a) == "number" then
    return number(c_int(self, 1, a))
  end
end

function fast.float(n, self, lo, hi)
  if sources[self] and n == 0 then
    return number(c_float(self))
  elseif sources[self] and n == 2 and are_numbers(lo, hi) then
    return number(c_float_in(self, lo, hi))
  end
end

local fast_int, fast_float = fast.int, fast.float

function fast.random(n, self, a, b)
  return (n == 0 and fast_float or fast_int)(n, self, a, b)
end

function fast.roll_below(n, self, bound)
  if sources[self] and n == 1 and type(bound) == "number" then
    return number(c_below(self, bound))
  end
end

function fast.roll_percent(n, self)
  if sources[self] and n == 0 then
    return number(c_below(self, 100))
  end
end

function fast.chance(n, self, a, b)
  if sources[self] and n == 1 and type(a) == "number" then
    return boolean(c_chance(self, a))
  elseif sources[self] and n == 2 and are_numbers(a, b) then
    return boolean(c_ratio(self, a, b))
  end
end

function fast.normal(n, self, mean, sd)
  mean, sd = is_nil(mean) and 0 or mean, is_nil(sd) and 1 or sd
  if sources[self] and n <= 2 and are_numbers(mean, sd) then
    return number(c_normal(self, mean, sd))
  end
end

function fast.int_at(n, self, lo, hi, label, x, y, z)
  local p, q, r, ok = words_of(n - 3, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo and are_numbers(lo, hi) then
    return number(c_int_at(self, memo, n - 3, p, q, r, lo, hi))
  end
end

function fast.float_at(n, self, label, x, y, z)
  local p, q, r, ok = words_of(n - 1, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo then
    return number(c_float_at(self, memo, n - 1, p, q, r))
  end
end

function fast.chance_at(n, self, probability, label, x, y, z)
  local p, q, r, ok = words_of(n - 2, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo and type(probability) == "number" then
    return boolean(c_chance_at(self, memo, n - 2, p, q, r, probability))
  end
end

---@return any
local function item_at(self, list, index)
  if index == index then
    local item = list[index]
    if is_nil(item) then
      c_undo(self)
    end
    return item
  end
end

function fast.pick(n, self, from)
  if sources[self] and n == 1 and is_plain(from) then
    return item_at(self, from, c_pick(self, #from))
  elseif sources[self] and n == 1 and tables[from] then
    return item_at(self, tables[from], c_pick_weighted(self, from))
  end
end

function fast.weighted(n, self, items, weights)
  if sources[self] and n == 2 and is_plain(items) and is_plain(weights) and #items == #weights and is_count(#items) then
    local size = #weights
    local buffer, room = borrow(size)
    for i = 1, size do
      local weight = weights[i]
      buffer[i - 1] = type(weight) == "number" and weight or NAN
    end
    local index = c_pick_once(self, buffer, size)
    give_back(buffer, room)
    return item_at(self, items, index)
  end
end

function fast.dice(n, self, given)
  local found = dice[given]
  if sources[self] and n == 1 and found then
    return number(c_dice(self, type(given) == "string" and found or given))
  end
end

function fast.ints(_, self, size, lo, hi, into)
  if sources[self] and is_count(size) and are_numbers(lo, hi) and (is_nil(into) or is_plain(into)) then
    local buffer, room = borrow(size)
    return deliver(c_ints(self, buffer, size, lo, hi), buffer, room, into)
  end
end

function fast.floats(_, self, size, into)
  if sources[self] and is_count(size) and (is_nil(into) or is_plain(into)) then
    local buffer, room = borrow(size)
    return deliver(c_floats(self, buffer, size), buffer, room, into)
  end
end

function fast.grid(_, self, label, x, y, w, h, into)
  local is_area = are_numbers(x, y) and is_count(w) and is_count(h) and is_count(w * h)
  local memo = memo_of(self, label)
  if memo and is_area and (is_nil(into) or is_plain(into)) then
    local buffer, room = borrow(w * h)
    return deliver(c_grid(self, buffer, memo, x, y, w, h), buffer, room, into)
  end
end

function fast.sample(n, self, list, count)
  if sources[self] and n == 2 and is_plain(list) and is_count(count) and count <= #list then
    local buffer, room = borrow(9 * count + 4)
    return gather(self, c_sample(self, buffer, room, count, #list), buffer, room, list)
  end
end

function fast.shuffle(n, self, list)
  if sources[self] and n == 1 and is_plain(list) and is_count(#list) then
    local size = #list
    local buffer, room = borrow(size)
    local items = gather(self, c_shuffle(self, buffer, size), buffer, room, list)
    if items then
      for i = 1, size do
        list[i] = items[i]
      end
      return list
    end
  end
end

---@param try function
---@param ordinary function
---@return function
local function wrap(try, ordinary)
  return function(...)
    local result = try(select("#", ...) - 1, ...)
    if not is_nil(result) then
      return result
    end
    return ordinary(...)
  end
end

---@param ordinary fun(...): function
---@return function
local function wrap_bind(ordinary)
  local random = fast.random
  return function(...)
    local self = ...
    if not sources[self] or select("#", ...) > 1 then
      return ordinary(...)
    end
    local bound = ordinary(self)
    return function(...)
      local result = random(select("#", ...), self, ...)
      if result then
        return result
      end
      return bound(...)
    end
  end
end

for _, methods in pairs(method_tables) do
  for name, try in pairs(fast) do
    methods[name] = methods[name] and wrap(try, methods[name])
  end
  methods.bind = methods.bind and wrap_bind(methods.bind)
end
return true

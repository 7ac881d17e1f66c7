-- Calls that read or write many items, by way of a buffer of numbers.

---@type keyroll.Kit
local kit = ...

local type, select, new_table, memo_of = kit.type, kit.select, kit.new_table, kit.memo_of
local is_nil, is_plain, are_numbers, sources = kit.is_nil, kit.is_plain, kit.are_numbers, kit.sources
local c, ordinary, doubles, positions = kit.c, kit.ordinary, kit.doubles, kit.positions
local c_ints, c_floats, c_grid, c_swaps, c_sample = c.ints, c.floats, c.grid, c.swaps, c.sample
local c_pick_once, c_undo = c.pick_once, c.undo

local NAN = 0 / 0
local MAX_COUNT = 2 ^ 20 -- larger jobs are left to the ordinary methods, which need no buffer

---LuaJIT cannot compile the way from a loop back into a function that takes `...`, so `run` is tail-called.
---@param name string
---@param accepts fun(n: integer, self: any, ...): any takes the number of arguments first
---@param run function
local function wrap(name, accepts, run)
  local otherwise = ordinary[name]
  kit.install(name, function(...)
    if accepts(select("#", ...) - 1, ...) then
      return run(...)
    end
    return otherwise(...)
  end)
end

---@param n any
---@return boolean
local function is_count(n)
  return type(n) == "number" and n >= 0 and n <= MAX_COUNT
end

---@param into any
---@return boolean
local function is_target(into)
  return is_nil(into) or is_plain(into)
end

---Moves the `count` numbers that C has written into a list.
---@return table
local function deliver(count, buffer, room, list)
  for i = 1, count do
    list[i] = buffer[i - 1]
  end
  doubles.give_back(buffer, room)
  return list
end

-- A new list is made before the draws, so that running out of memory moves no generator.
wrap("ints", function(_, self, size, lo, hi, into)
  return sources[self] and is_count(size) and are_numbers(lo, hi) and is_target(into)
end, function(self, size, lo, hi, into)
  local list, buffer, room = into or new_table(size, 0), doubles.borrow(size)
  if c_ints(self, buffer, size, lo, hi) == size then
    return deliver(size, buffer, room, list)
  end
  return ordinary.ints(self, size, lo, hi, into)
end)

wrap("floats", function(_, self, size, into)
  return sources[self] and is_count(size) and is_target(into)
end, function(self, size, into)
  local list, buffer, room = into or new_table(size, 0), doubles.borrow(size)
  if c_floats(self, buffer, size) == size then
    return deliver(size, buffer, room, list)
  end
  return ordinary.floats(self, size, into)
end)

wrap("grid", function(_, self, label, x, y, w, h, into)
  local is_area = are_numbers(x, y) and is_count(w) and is_count(h) and is_count(w * h)
  return is_area and memo_of(self, label) and is_target(into)
end, function(self, label, x, y, w, h, into)
  local buffer, room = doubles.borrow(w * h)
  if c_grid(self, buffer, memo_of(self, label), x, y, w, h) == w * h then
    return deliver(w * h, buffer, room, into or new_table(w * h, 0))
  end
  return ordinary.grid(self, label, x, y, w, h, into)
end)

wrap("weighted", function(n, self, items, weights)
  return sources[self] and n == 2 and is_plain(items) and is_plain(weights) and #items == #weights and is_count(#items)
end, function(self, items, weights)
  local size = #weights
  local buffer, room = doubles.borrow(size)
  for i = 1, size do
    local weight = weights[i]
    buffer[i - 1] = type(weight) == "number" and weight or NAN
  end
  local item = kit.item_at(self, items, c_pick_once(self, buffer, size))
  doubles.give_back(buffer, room)
  if is_nil(item) then
    return ordinary.weighted(self, items, weights)
  end
  return item
end)

wrap("sample", function(n, self, list, count)
  return sources[self] and n == 2 and is_plain(list) and is_count(count) and count <= #list
end, function(self, list, count)
  local items, buffer, room = new_table(count, 0), doubles.borrow(9 * count + 4)
  if c_sample(self, buffer, room, count, #list) ~= count then
    return ordinary.sample(self, list, count)
  end
  for i = 1, count do
    local item = list[buffer[i - 1]]
    if is_nil(item) then
      c_undo(self)
      return ordinary.sample(self, list, count)
    end
    items[i] = item
  end
  doubles.give_back(buffer, room)
  return items
end)

wrap("shuffle", function(n, self, list)
  return sources[self] and n == 1 and is_plain(list) and is_count(#list)
end, function(self, list)
  local size = #list
  for i = 1, size do
    if is_nil(list[i]) then
      return ordinary.shuffle(self, list)
    end
  end
  local swaps, room = positions.borrow(size)
  if c_swaps(self, swaps, size) ~= size then
    return ordinary.shuffle(self, list)
  end
  for i = size, 2, -1 do
    local other = swaps[i - 1]
    list[i], list[other] = list[other], list[i]
  end
  positions.give_back(swaps, room)
  return list
end)

-- Single rolls.

---@type keyroll.Kit
local kit = ...

local type, select, wrap, is_nil, is_plain = kit.type, kit.select, kit.wrap, kit.is_nil, kit.is_plain
local number, boolean, are_numbers, item_at = kit.number, kit.boolean, kit.are_numbers, kit.item_at
local c, sources, tables = kit.c, kit.sources, kit.tables
local c_int, c_float, c_float_in, c_chance, c_ratio = c.int, c.float, c.float_in, c.chance, c.ratio
local c_below, c_normal = c.below, c.normal
local c_pick, c_pick_weighted = c.pick, c.pick_weighted

---@return number?
local function int(n, self, a, b)
  if sources[self] and n == 2 and are_numbers(a, b) then
    return number(c_int(self, a, b))
  elseif sources[self] and n == 1 and type(a) == "number" then
    return number(c_int(self, 1, a))
  end
end

---@return number?
local function float(n, self, lo, hi)
  if sources[self] and n == 0 then
    return number(c_float(self))
  elseif sources[self] and n == 2 and are_numbers(lo, hi) then
    return number(c_float_in(self, lo, hi))
  end
end

---@return number?
local function random(n, self, a, b)
  return (n == 0 and float or int)(n, self, a, b)
end

wrap("int", int)
wrap("float", float)
wrap("random", random)

wrap("roll_below", function(n, self, bound)
  if sources[self] and n == 1 and type(bound) == "number" then
    return number(c_below(self, bound))
  end
end)

wrap("roll_percent", function(n, self)
  if sources[self] and n == 0 then
    return number(c_below(self, 100))
  end
end)

wrap("chance", function(n, self, a, b)
  if sources[self] and n == 1 and type(a) == "number" then
    return boolean(c_chance(self, a))
  elseif sources[self] and n == 2 and are_numbers(a, b) then
    return boolean(c_ratio(self, a, b))
  end
end)

wrap("normal", function(n, self, mean, sd)
  mean, sd = is_nil(mean) and 0 or mean, is_nil(sd) and 1 or sd
  if sources[self] and n <= 2 and are_numbers(mean, sd) then
    return number(c_normal(self, mean, sd))
  end
end)

wrap("pick", function(n, self, from)
  if sources[self] and n == 1 and is_plain(from) then
    return item_at(self, from, c_pick(self, #from))
  elseif sources[self] and n == 1 and tables[from] then
    return item_at(self, tables[from], c_pick_weighted(self, from))
  end
end)

local bind = kit.ordinary.bind

kit.install("bind", function(...)
  local self = ...
  if not sources[self] or select("#", ...) > 1 then
    return bind(...)
  end
  local bound = bind(self)
  return function(...)
    local result = random(select("#", ...), self, ...)
    if result then
      return result
    end
    return bound(...)
  end
end)

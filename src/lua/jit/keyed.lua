-- Calls that take a key.

---@type keyroll.Kit
local kit = ...

local type, wrap, number, boolean = kit.type, kit.wrap, kit.number, kit.boolean
local are_numbers, memo_of, worlds, stream = kit.are_numbers, kit.memo_of, kit.worlds, kit.ordinary.stream
local c_word, c_int_at, c_float_at, c_chance_at = kit.c.word, kit.c.int_at, kit.c.float_at, kit.c.chance_at

local words = kit.new_string_cache(function(text)
  return c_word(text, #text)
end)

---The FFI would cut 2.5 to 2.
---@param value any
---@return boolean
local function is_whole(value)
  return type(value) == "number" and value % 1 == 0 and value > -2 ^ 53 and value < 2 ^ 53
end

---The word of a key part, if it is one of the common sorts.
---@param value any
---@return any
local function part(value)
  return is_whole(value) and value or words[value]
end

---@return any p
---@return any q
---@return any r
---@return any are_all_words
local function words_of(parts, p, q, r)
  p, q, r = parts < 1 and 0 or part(p), parts < 2 and 0 or part(q), parts < 3 and 0 or part(r)
  return p, q, r, parts <= 3 and p and q and r
end

wrap("int_at", function(n, self, lo, hi, label, x, y, z)
  local p, q, r, ok = words_of(n - 3, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo and are_numbers(lo, hi) then
    return number(c_int_at(self, memo, n - 3, p, q, r, lo, hi))
  end
end)

wrap("float_at", function(n, self, label, x, y, z)
  local p, q, r, ok = words_of(n - 1, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo then
    return number(c_float_at(self, memo, n - 1, p, q, r))
  end
end)

wrap("chance_at", function(n, self, probability, label, x, y, z)
  local p, q, r, ok = words_of(n - 2, x, y, z)
  local memo = ok and memo_of(self, label)
  if memo and type(probability) == "number" then
    return boolean(c_chance_at(self, memo, n - 2, p, q, r, probability))
  end
end)

---@param value any
---@return boolean
local function is_name(value)
  return is_whole(value) or type(value) == "string" and #value < 256
end

local MAX_ROWS = 256 -- for each world; stream(id, "ai") would need a table for every id

---A world keeps each of its streams for good, so its entry in the roster can remember them: in a row for the
---first of two parts, or in row `false`. Its key `true` counts the rows.
---@return any stream
local function remember(self, first, second, found)
  ---@type table<any, any>
  local rows = worlds[self] == true and { [true] = 0 } or worlds[self]
  if not rows[first] and rows[true] < MAX_ROWS then
    worlds[self], rows[first], rows[true] = rows, {}, rows[true] + 1
  end
  if rows[first] then
    rows[first][second] = found
  end
  return found
end

wrap("stream", function(n, self, a, b)
  local rows, first, second = worlds[self], n == 2 and a, n == 2 and b or a
  if rows and (n == 1 or n == 2 and is_name(b)) and is_name(a) then
    local row = rows ~= true and rows[first]
    return row and row[second] or remember(self, first, second, n == 1 and stream(self, a) or stream(self, a, b))
  end
end)

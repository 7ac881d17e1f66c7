-- LuaJIT cannot compile a call through the Lua C API, but it can compile one through the FFI. So the
-- chunks in this folder wrap the busiest methods. A wrapper only sorts its arguments and moves values:
-- the checks and the arithmetic are in jit_natives.c. Whenever that declines, by giving NaN, the wrapper
-- tail-calls the ordinary method, which makes the roll or raises the error.
--
-- The FFI takes any userdata for a pointer and cannot see its size, so the wrappers pass on only
-- objects that they find in the rosters.
--
-- This chunk runs first, and returns what the others share. None of them has globals.

---@alias keyroll.Roster table<any, any>

---@type table, table, table<string, any[]>, table[], keyroll.Roster, keyroll.Roster, keyroll.Roster, keyroll.Roster
local loaded, preload, natives, method_tables, sources, worlds, tables, dice = ...

local base, open_ffi = loaded._G, preload.ffi
local type, select, pairs = base.type, base.select, base.pairs
local getmetatable, setmetatable = base.getmetatable, base.setmetatable
local has_base = type and select and pairs and getmetatable and setmetatable and loaded.table
local has_extras = preload["table.new"] and preload["table.clear"]
if not (has_base and has_extras and (loaded.ffi or open_ffi) and loaded.jit.status()) then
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

---Opening one of LuaJIT's extra table functions adds it to the `table` library, which is not ours to change.
---@param name string
---@return function
local function open_quietly(name)
  local before = loaded.table[name]
  local opened = preload["table." .. name]()
  loaded.table[name] = before
  return opened
end

local MAX_CACHED = 256 -- strings in a cache, and bytes in each
local MAX_SPARE = 2 ^ 17 -- numbers; a larger buffer does not stay between calls

---@class keyroll.Kit
local kit = {
  c = c,
  type = type,
  select = select,
  new_table = open_quietly("new"),
  clear_table = open_quietly("clear"),
  sources = sources,
  worlds = worlds,
  tables = tables,
  dice = dice,
  ---@type table<string, function>
  ordinary = {},
}

-- A method that gets wrapped is the same C function for every kind of source.
for _, methods in pairs(method_tables) do
  for name, method in pairs(methods) do
    kit.ordinary[name] = method
  end
end

---Replaces a method wherever it is found.
---@param name string
---@param wrapper function
function kit.install(name, wrapper)
  for _, methods in pairs(method_tables) do
    methods[name] = methods[name] and wrapper
  end
end
loaded.jit.off(kit.install)

---`== nil` would call the __eq of a cdata.
---@param value any
---@return boolean
local function is_nil(value)
  return type(value) == "nil"
end
kit.is_nil = is_nil

---@param value any
---@return boolean
function kit.is_plain(value)
  return type(value) == "table" and is_nil(getmetatable(value))
end

---@param a any
---@param b any
---@return boolean
function kit.are_numbers(a, b)
  return type(a) == "number" and type(b) == "number"
end

---@param result number from C
---@return number?
function kit.number(result)
  return result == result and result or nil
end

---@param result number from C
---@return boolean?
function kit.boolean(result)
  if result == result then
    return result == 1
  end
end

---The item at an index from C. At a hole, the draw is undone.
---@return any
function kit.item_at(self, list, index)
  if index == index then
    local item = list[index]
    if is_nil(item) then
      c.undo(self)
    end
    return item
  end
end

---Wraps a method that has no loop.
---@param name string
---@param try fun(n: integer, self: any, ...): any takes the number of arguments first, and gives nil to decline
function kit.wrap(name, try)
  local ordinary = kit.ordinary[name]
  kit.install(name, function(...)
    local result = try(select("#", ...) - 1, ...)
    if not is_nil(result) then
      return result
    end
    return ordinary(...)
  end)
end

---Buffers of a C type. A finalizer may roll while a wrapper reads its buffer, so one in use is not the spare.
---@param element string
---@return {borrow: (fun(size: number): any, number), give_back: fun(buffer: any, room: number)}
local function new_pool(element)
  local new_buffer, pool, spare, spare_room = ffi.typeof(element .. "[?]"), {}, nil, -1

  function pool.borrow(size)
    if size > spare_room then
      return new_buffer(size), size
    end
    local room = spare_room
    spare_room = -1
    return spare, room
  end

  function pool.give_back(buffer, room)
    if room <= MAX_SPARE then
      spare, spare_room = buffer, room
    end
  end

  return pool
end
kit.doubles, kit.positions = new_pool("double"), new_pool("int32_t")

---A game has few labels, and the compiler lifts a look-up out of a loop, which it cannot do for a
---call. What the cache has no room for is declined.
---@param make fun(text: string): any
---@return table<any, any>
function kit.new_string_cache(make)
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

local new_memo = ffi.typeof("uint64_t[3]")
local memos = kit.new_string_cache(function(label)
  local memo = new_memo()
  c.label(memo, label, #label)
  return memo
end)

---What C needs to extend the key of `self` by a label.
---@return any memo
function kit.memo_of(self, label)
  return (sources[self] or worlds[self]) and memos[label]
end

return kit

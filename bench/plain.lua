-- Each job in plain Lua, on a local math.random and with no argument checks.

local random, randomseed, sqrt, log, cos = math.random, math.randomseed, math.sqrt, math.log, math.cos
local match, format, concat, sort = string.match, string.format, table.concat, table.sort
local unpack = rawget(table, "unpack") or rawget(_G, "unpack")
local TAU = 2 * math.pi

local plain = {}

---@param list any[]
function plain.shuffle(list)
  for i = #list, 2, -1 do
    local j = random(i)
    list[i], list[j] = list[j], list[i]
  end
end

---@param list any[]
---@param k integer
---@return any[]
function plain.sample(list, k)
  local n, moved, sample = #list, {}, {}
  for i = 1, k do
    local j = random(i, n)
    sample[i] = list[moved[j] or j]
    moved[j] = moved[i] or i
  end
  return sample
end

---@param mean number
---@param sd number
---@return number
function plain.normal(mean, sd)
  return mean + sd * sqrt(-2 * log(1 - random())) * cos(TAU * random())
end

---@param n integer
---@param lo integer
---@param hi integer
---@param into integer[]
---@return integer[]
function plain.ints(n, lo, hi, into)
  for i = 1, n do
    into[i] = random(lo, hi)
  end
  return into
end

---@param n integer
---@return number[]
function plain.floats(n)
  local list = {}
  for i = 1, n do
    list[i] = random()
  end
  return list
end

---@param n integer a multiple of 4
---@return string
function plain.bytes(n)
  local parts, pack, char = {}, rawget(string, "pack"), string.char
  for i = 1, pack and n / 8 or n / 4 do
    parts[i] = pack and pack("<i8", random(0)) or char(random(0, 255), random(0, 255), random(0, 255), random(0, 255))
  end
  return concat(parts)
end

---@param left integer
---@param top integer
---@param w integer
---@param h integer
---@return number[]
function plain.grid(left, top, w, h)
  local list, n, has_two_seeds = {}, 0, _VERSION >= "Lua 5.4"
  for y = top, top + h - 1 do
    for x = left, left + w - 1 do
      randomseed(has_two_seeds and x or x * 65536 + y, y)
      n = n + 1
      list[n] = random()
    end
  end
  return list
end

---@param text string
---@return number
function plain.dice(text)
  local count, sides, bonus = match(text, "^(%d+)d(%d+)([+-]?%d*)$")
  local total, top = tonumber(bonus) or 0, tonumber(sides) --[[@as integer]]
  for _ = 1, tonumber(count) do
    total = total + random(top)
  end
  return total
end

---@param count integer
---@param sides integer
---@return integer
function plain.drop_lowest(count, sides)
  local total, lowest = 0, sides
  for _ = 1, count do
    local face = random(sides)
    total = total + face
    if face < lowest then
      lowest = face
    end
  end
  return total - lowest
end

---@param count integer
---@param sides integer
---@param faces table[]
---@return integer
function plain.faces(count, sides, faces)
  local total = 0
  for key in pairs(faces) do
    faces[key] = nil
  end
  for i = 1, count do
    local face = random(sides)
    faces[i] = { sides = sides, value = face, kept = true }
    total = total + face
  end
  return total
end

---@param count integer
---@param sides integer
---@return table<integer, number>
function plain.dice_odds(count, sides)
  local odds = { [0] = 1 }
  for done = 0, count - 1 do
    local more = {}
    for total = done, done * sides do
      local share = odds[total] / sides
      for next_total = total + 1, total + sides do
        more[next_total] = (more[next_total] or 0) + share
      end
    end
    odds = more
  end
  return odds
end

---@param weights number[]
---@return number[]
function plain.sums(weights)
  local sums, sum = {}, 0
  for i = 1, #weights do
    sum = sum + weights[i]
    sums[i] = sum
  end
  return sums
end

---@param items any[]
---@param weights number[]
---@return table<any, number>
function plain.odds(items, weights)
  local odds, total = {}, 0
  for i = 1, #weights do
    total = total + weights[i]
  end
  for i = 1, #weights do
    odds[items[i]] = (odds[items[i]] or 0) + weights[i] / total
  end
  return odds
end

---@param items any[]
---@param sums number[]
---@return any
function plain.scan(items, sums)
  local target = random() * sums[#sums]
  for i = 1, #sums do
    if target < sums[i] then
      return items[i]
    end
  end
end

---@param items any[]
---@param sums number[]
---@param k integer
---@param pick fun(items: any[], sums: number[]): any
---@return any[]
function plain.distinct(items, sums, k, pick)
  local sample, taken = {}, {}
  for i = 1, k do
    local item
    repeat
      item = pick(items, sums)
    until not taken[item]
    sample[i], taken[item] = item, true
  end
  return sample
end

---@param items any[]
---@param weights number[]
---@return any
function plain.pick_once(items, weights)
  local total = 0
  for i = 1, #weights do
    total = total + weights[i]
  end
  local target = random() * total
  for i = 1, #weights do
    target = target - weights[i]
    if target < 0 then
      return items[i]
    end
  end
end

---The names are sorted, because the order of pairs() differs from run to run.
---@param named table<string, number>
---@return string[] names
---@return number[] sums
function plain.sorted(named)
  local names, sums, sum = {}, {}, 0
  for name in pairs(named) do
    names[#names + 1] = name
  end
  sort(names)
  for i = 1, #names do
    sum = sum + named[names[i]]
    sums[i] = sum
  end
  return names, sums
end

---@param streams table<string, table>
---@param name string
---@return table
function plain.stream(streams, name)
  local stream = streams[name]
  if not stream then
    stream = { position = 0 }
    streams[name] = stream
  end
  return stream
end

---Sorted, so that equal states give equal text; it has no checksum.
---@param streams table<string, table>
---@return string
function plain.save(streams)
  local parts = {}
  for name, stream in pairs(streams) do
    parts[#parts + 1] = format("%s=%x", name, stream.position)
  end
  sort(parts)
  return concat(parts, ":")
end

---@param text string
---@return table<string, table>
function plain.load(text)
  local streams = {}
  for name, position in text:gmatch("(%w+)=(%x+)") do
    streams[name] = { position = tonumber(position, 16) }
  end
  return streams
end

---@param streams table<string, table>
---@return table<string, table>
function plain.clone(streams)
  local copy = {}
  for name, stream in pairs(streams) do
    copy[name] = { position = stream.position }
  end
  return copy
end

---@param outcomes integer[]
---@return fun(lo: integer, hi: integer): integer
function plain.scripted(outcomes)
  local copy, taken = { unpack(outcomes) }, 0
  return function(lo, hi)
    taken = taken + 1
    local outcome = copy[taken]
    assert(outcome >= lo and outcome <= hi)
    return outcome
  end
end

---@param entries table[]
---@param lo integer
---@param hi integer
---@return integer
function plain.recorded(entries, lo, hi)
  local outcome, site = random(lo, hi), debug.getinfo(2, "Sl")
  entries[#entries + 1] = { "int", lo, hi, outcome, site.short_src, site.currentline }
  return outcome
end

---@param entries table[]
---@return string
function plain.log_text(entries)
  local lines = {}
  for i = 1, #entries do
    lines[i] = format("%s(%d, %d) = %d at %s:%d\n", unpack(entries[i]))
  end
  return concat(lines)
end

---@param a string
---@param b string
---@return integer?
function plain.diff(a, b)
  local next_b, number = b:gmatch("([^\n]-) at [^\n]*\n"), 0
  for roll in a:gmatch("([^\n]-) at [^\n]*\n") do
    number = number + 1
    if roll ~= next_b() then
      return number
    end
  end
end

return plain

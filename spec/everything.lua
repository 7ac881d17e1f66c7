-- Uses every roll and save, and sums the results up in one digest. It needs only keyroll and
-- Lua's base libraries, so that it runs on any target and in any host.

local keyroll = require("keyroll")

-- Exact, whatever the C library's printf does with exponents.
local function show_number(x)
  local size, exponent = math.abs(x + 0.0), 0
  while size ~= 0 and size < 2 ^ 52 do
    size, exponent = size * 2, exponent - 1
  end
  while size >= 2 ^ 53 do
    size, exponent = size / 2, exponent + 1
  end
  return ("%s%.0fp%d"):format(x < 0 and "-" or "", size, exponent)
end

local function show(value)
  if type(value) ~= "table" then
    return type(value) == "number" and show_number(value) or tostring(value)
  end
  local fields = {}
  for key, item in pairs(value) do
    fields[#fields + 1] = show(key) .. "=" .. show(item)
  end
  table.sort(fields)
  return "{" .. table.concat(fields, ",") .. "}"
end

if jit then
  jit.off(show) -- some LuaJIT builds compile its recursive pairs loop into an endless one
end

local DICE = { "3d6+2", "4d6ro<3kh3", "2d4!*d3-4dF", "(7d10dl2>=8)*2-d%" }

local function roll_all(rng, i, note)
  local items, weights, named, faces = {}, {}, {}, {}
  for n = 1, 40 do
    items[n], weights[n] = n, (n * i) % 13 / 7
    named["item" .. n] = weights[n] + 0.1
  end
  local stable, lists = keyroll.weighted(named), keyroll.weighted({ "a", "b", "c" }, { 1e9, 0.3, i })
  note({ rng:roll_below(i * 1e9), rng:roll_percent(), rng:int(-i, 2 ^ 52), rng:random(), rng:bind()(i) })
  note({ rng:float(), rng:float(-2.5, 10.1), rng:float(0.1 * i, 1e22), rng:chance(0.3), rng:chance(2, 5) })
  note({ rng:pick(items), rng:sample(items, 5), rng:shuffle(items), rng:ints(5, 1, 9), rng:floats(5) })
  note({ rng:pick(stable), rng:pick(lists), rng:sample(stable, 4), rng:sample(lists, 3), rng:weighted(named) })
  note({ rng:int_at(1, 20, "a", i), rng:float_at("a longer label", i, true), rng:chance_at(0.5, "", -i, "x") })
  note({ rng:grid("g", -i, i, 3, 2), rng:fork("f", i):normal(), rng:dice(DICE[i % #DICE + 1], faces), faces })
  for _ = 1, 60 do
    note(rng:normal(0.1, 3.3))
  end
  weights[1] = 1
  note({ rng:weighted(items, weights), stable:odds(), lists:odds() })
end

-- Returns the digest, and a list of saves.
return function()
  local digest, saves = keyroll.keyed(0), {}
  local function note(value)
    digest = digest:fork(show(value))
  end

  local world, big = keyroll.world("Grüße", 7), keyroll.u64("0xfedcba9876543210")
  local keyed, splitmix, pcg = world:stream("a", big), keyroll.splitmix64(big), keyroll.pcg32(big, "s")
  for _, rng in ipairs({ keyed, splitmix, pcg, keyroll.pcg32({ state = big, inc = 3 }) }) do
    for i = 1, 100 do
      roll_all(rng, i, note)
    end
    note({ rng:bytes(21), rng:advance(-12345):position(), keyroll.hex((rng:state())), rng:save() })
    saves[#saves + 1] = rng:save()
    roll_all(keyroll.load(rng:save()), 1, note)
  end
  note({ keyroll.hex(keyed:next_u64()), keyed:next_f64(), keyed:next_f32(), keyed:next_index(1e15) })
  note({ keyroll.hex(keyed:next_below(big)), splitmix:below(1e9), splitmix:between(5, 4e9), pcg:next_u32() })
  for _, text in ipairs(DICE) do
    note({ keyroll.dice(text):odds(), keyroll.dice(text):mean() })
  end

  local log = world:record()
  roll_all(world:stream("b"):force({ chance = { true }, int = { 1 } }), 2, note)
  roll_all(keyroll.scripted(log:script()), 2, note)
  note((log:text():gsub(" at [^\n]*", "")))
  note(world:clone():restore(world:save()):save())
  saves[#saves + 1] = world:save()
  return keyroll.hex(digest:state()), saves
end

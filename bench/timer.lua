-- Times loops against each other.

local SLICE = 0.01 -- seconds in one measurement
local ROUNDS = 9

---@alias bench.Loop fun(n: integer): any

---@param loop bench.Loop
---@param n integer
---@return number seconds
local function once(loop, n)
  local start = os.clock()
  loop(n)
  return os.clock() - start
end

---The loops take turns, so that a busy moment cannot favour one, and each keeps its best round.
---@param loops bench.Loop[]
---@return number[] nanoseconds for one pass of each
return function(loops)
  local counts, best = {}, {}
  collectgarbage()
  for i, loop in ipairs(loops) do
    counts[i], best[i] = 1, math.huge
    while once(loop, counts[i]) < SLICE do
      counts[i] = counts[i] * 2
    end
  end
  for _ = 1, ROUNDS do
    for i, loop in ipairs(loops) do
      best[i] = math.min(best[i], once(loop, counts[i]) / counts[i] * 1e9)
    end
  end
  return best
end

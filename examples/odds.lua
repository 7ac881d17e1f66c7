-- Draws the odds of any dice as a bar chart: lua examples/odds.lua 4d6kh3

local keyroll = require("keyroll")

local MAX_ROWS, BAR = 40, 50

---@param text string
local function chart(text)
  local dice = keyroll.dice(text)
  local least, most = dice:min(), dice:max()
  local step = math.ceil((most - least + 1) / MAX_ROWS) -- totals in each row
  local rows, tallest = {}, 0
  for total, probability in pairs(dice:odds()) do
    local row = math.floor((total - least) / step)
    rows[row] = (rows[row] or 0) + probability
    tallest = math.max(tallest, rows[row])
  end

  print(("%s: from %d to %d, mean %.6g"):format(text, least, most, dice:mean()))
  local number = "%" .. math.max(#tostring(least), #tostring(most)) .. "d"
  for row = 0, math.floor((most - least) / step) do
    local from, share = least + row * step, rows[row] or 0
    local label = (step > 1 and number .. " to " .. number or number):format(from, math.min(from + step - 1, most))
    print(("%s %6.2f%% %s"):format(label, 100 * share, ("#"):rep(math.floor(share / tallest * BAR + 0.5))))
  end
end

local ok, message = pcall(chart, #arg > 0 and table.concat(arg, " ") or "4d6kh3")
if not ok then
  io.stderr:write(tostring(message), "\n")
  os.exit(1)
end

local keyroll = require("keyroll")
local support = require("spec.support")

describe("an engine that links keyroll", function()
  it("makes in C the rolls that scripts make, and hands a source over where it stands", function()
    local rng, lines = keyroll.keyed(-42, "loot", true), {}
    local function line(...)
      local values = { ... }
      for i, value in ipairs(values) do
        values[i] = type(value) == "number" and ("%.17g"):format(value) or tostring(value)
      end
      lines[#lines + 1] = table.concat(values, " ") .. "\n"
    end
    for i = 1, 20 do
      line(keyroll.hex(rng:next_u64()), rng:float(), rng:int(-5, 1000), rng:chance(0.5), rng:normal(1, 2))
      line(rng:float_at("ore", i), rng:int_at(1, 20, "ore", i), rng:chance_at(0.5, "ore", i))
    end
    line("accepted", 0)
    line(rng:save(), "true")
    assert.equal(table.concat(lines), support.shell(support.build .. "/engine"))
  end)
end)

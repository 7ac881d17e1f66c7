local keyroll = require("keyroll")
local support = require("spec.support")

local function roll(text, ints)
  local rng, faces = keyroll.scripted({ int = ints }), {}
  local total, twin = rng:clone():dice(text), rng:dice(text, faces)
  assert.same({ total, 0, #ints }, { twin, rng:remaining(), #faces })
  local kept = {}
  for i, face in ipairs(faces) do
    assert.equal(ints[i], face.value)
    kept[i] = face.kept and "k" or "-"
  end
  return { total, table.concat(kept) }
end

-- Plays out every sequence of throws. A script that is too short is extended by each face in turn.
local function count_outcomes(text, low, high)
  local odds = {}
  local function play(ints, chance)
    local rng = keyroll.scripted({ int = ints })
    local ok, total = pcall(rng.dice, rng, text)
    if ok then
      odds[total] = (odds[total] or 0) + chance
      return
    end
    assert(total:find("ran out"), total)
    for face = low, high do
      local longer = { support.unpack(ints) }
      longer[#longer + 1] = face
      play(longer, chance / (high - low + 1))
    end
  end
  play({}, 1)
  return odds
end

describe("dice", function()
  it("are one int draw each, left to right", function()
    for _, name in ipairs(support.generators) do
      local rng, twin = keyroll[name](1), keyroll[name](1)
      for _ = 1, 50 do
        assert.equal(twin:int(6) + twin:int(6) - 3, rng:dice("2d6-3"))
        assert.same({ twin:int(2 ^ 32 - 1), twin:int(2 ^ 32) }, { rng:dice("d4294967295"), rng:dice("d4294967296") })
        assert.equal(twin:int(20) - twin:int(100) * (twin:int(-1, 1) + 2), rng:dice(keyroll.dice("d20-d%*(dF+2)")))
      end
    end
  end)

  it("follow each rule", function()
    assert.same({ 14, "k-kk" }, roll("4d6kh3", { 5, 1, 3, 6 }))
    assert.same({ 6, "---k" }, roll("4d6k", { 5, 1, 3, 6 }))
    assert.same({ 4, "-kk-" }, roll("4d6kl2", { 5, 1, 3, 6 }))
    assert.same({ 9, "kkk-" }, roll("4d6dh", { 5, 1, 3, 6 }))
    assert.same({ 6, "kk--" }, roll("4d6dl2", { 3, 3, 3, 1 }))
    assert.same({ 4, "-kk" }, roll("2d6ro<3", { 2, 1, 3 }))
    assert.same({ 17, "kkkk" }, roll("2d6!", { 6, 6, 1, 4 }))
    assert.same({ 7, "-kk" }, roll("d6ro=1!", { 1, 6, 1 }))
    assert.same({ 2, "kkk" }, roll("3d10>=8", { 8, 7, 10 }))
    assert.same({ 11, "k--k" }, roll("3d10ro>9dl1<5+10", { 4, 10, 2, 9 }))
    assert.same({ 1, "kk" }, roll("2dF=-1", { -1, 0 }))
    assert.same({ -20, "k" }, roll("2+3*-d8+--2", { 8 }))
    assert.same(
      { 21, 0, 45 },
      { keyroll.keyed(1):dice("d1!"), keyroll.keyed(1):dice("0d6"), keyroll.keyed(1):dice("1+2+3+4+5+6+7+8+9+0") }
    )
  end)

  it("list their faces in place of what was there", function()
    local faces = { "old", "old", "old", note = "old" }
    keyroll.scripted({ int = { 7, -1 } }):dice("d8+dF", faces)
    assert.same({ { sides = 8, value = 7, kept = true }, { sides = 3, value = -1, kept = true } }, faces)
    for _, count in ipairs({ 200, 400, 2 }) do
      local rng, twin, dice = keyroll.keyed(count), keyroll.keyed(count), keyroll.dice(count .. "d9kh0+1")
      local expected = support.collect(count, function()
        return { sides = 9, value = twin:int(9), kept = false }
      end)
      faces.note = "old"
      assert.same({ 1, expected, twin:position() }, { rng:dice(dice, faces), faces, rng:position() })
    end
  end)

  it("keep the best of a large pool", function()
    local throws, total = keyroll.keyed(1):ints(1000, 1, 1e6), 0
    table.sort(throws)
    for i = 701, 1000 do
      total = total + throws[i]
    end
    assert.equal(total, keyroll.keyed(1):dice("1000d1000000kh300"))
  end)

  it("keep or drop one die as a sort would", function()
    local rng, twin = keyroll.keyed(1), keyroll.keyed(1)
    for text, kept in pairs({ ["kl1"] = { 1, 1 }, ["kh1"] = { 5, 5 }, ["dh1"] = { 1, 4 }, ["dl1"] = { 2, 5 } }) do
      for _ = 1, 200 do
        local throws, total = twin:ints(5, -1, 1), 0
        table.sort(throws)
        for i = kept[1], kept[2] do
          total = total + throws[i]
        end
        assert.equal(total, rng:dice("5dF" .. text))
      end
    end
    assert.is_true(rng:dice("100000d9007199254740991kh1") > 0.999 * 2 ^ 53)
  end)

  it("roll the same while the cache is full, and after it starts again", function()
    local rng, parsed, long = keyroll.keyed(1), keyroll.dice("d1+7"), ("d1+"):rep(20)
    for i = 1, 100000 do
      assert(rng:dice("2d1-" .. i) == 2 - i and rng:dice(parsed) == 8)
      assert(i % 40000 ~= 5000 or rng:dice(long .. i, {}) == 20 + i)
    end
  end)

  it("make no garbage from repeated text when the cache is full", function()
    local rng, long = keyroll.keyed(1), ("d1+"):rep(20) .. "1"
    for i = 1, 3000 do
      rng:dice("3d1-" .. i)
    end
    for _, text in ipairs({ "7d8+9", long }) do
      assert.equal(
        0,
        support.garbage(function()
          rng:dice(text)
        end)
      )
    end
  end)

  it("read the same however they are typed", function()
    local expected = keyroll.keyed(1):dice("4d6ro<2kh3*2-4dF")
    for _, text in ipairs({
      "4D6RO<2KH3X2-4DF",
      " 4 d 6 ro < 2 kh 3 x 2 - 4 df\r\n",
      "4d6ro<2k3\194\160× 2 − 4dF",
      "4d6ro<=1dl*2–4dF",
    }) do
      assert.equal(expected, keyroll.keyed(1):dice(text))
    end
    assert.equal("keyroll.dice: d6\\n", tostring(keyroll.dice("d6\n")))
  end)

  it("are refused with a position, never misread", function()
    local cases = {
      { "rng:dice(2, 6)", 'dice text such as "2d6+3" expected, got 2' },
      { "rng:dice(1)", "expected, got 1" },
      { "rng:dice()", "expected, got nil" },
      { "rng:dice('d6', 2)", "a table for the faces expected" },
    }
    for text, fault in pairs({
      [""] = "1: expected a number",
      ["2d6 3"] = "5: expected +, - or *",
      ["1 0d6"] = "3: expected +",
      ["2d"] = "3: expected the sides",
      ["d0"] = "2: a die needs",
      ["2d6+"] = "5: expected a number",
      ["(d6"] = "4: expected ')'",
      ["d6)"] = "3: expected +",
      ["2 × d6/2"] = "7: expected +",
      ["1.5d6"] = "2: expected +",
      ["4d6d1"] = "4: expected +",
      ["d6!!"] = "4: expected +",
      ["d6\0"] = "3: expected +",
      ["4d6kh3ro<2"] = "7: expected +",
      ["d6ro1"] = "5: expected a comparison",
      ["d6>"] = "4: expected a number to compare",
      ["2d6kh3"] = "4: cannot keep or drop more",
      ["4d6!kh3"] = "5: '!' cannot go with keeping",
      ["d6!>=5"] = "4: '!' cannot go with a comparison",
      ["d20+5>=15"] = "6: a comparison cannot follow",
      ["d20+d4>=15"] = "7: a comparison cannot follow",
      ["-d4>=2"] = "4: a comparison cannot follow",
      ["9007199254740992"] = "1: numbers and totals must stay below 2^53",
      ["9007199254740991+d2"] = "17: numbers and totals",
      ["d99999999*d99999999"] = "10: numbers and totals",
      ["99999d99999999999"] = "1: numbers and totals",
    }) do
      cases[#cases + 1] = { ("rng:dice(%q)"):format(text), "at position " .. fault }
    end
    support.refuses(cases)
  end)
end)

describe("dice odds", function()
  for _, case in ipairs({
    {
      1,
      4,
      "3d4+2",
      "4d4kh3",
      "4d4kl2",
      "4d4dh1",
      "3d4kh0",
      "2d4ro<3",
      "3d4ro=4kh2",
      "3d4ro>1>=3",
      "4d4dl1<3",
      "3d4kl2=1",
    },
    { 1, 3, "d3*d3-2d3", "(2d3>1)*1000-d3*(d3-2)", "2d3>0", "2d3>3", "d3ro>0", "d3ro<2!" },
    { 1, 2, "2d2!" },
    { -1, 1, "4dF", "3dFro<0kh2", "dF!", "3dFdl1>=0" },
  }) do
    for i = 3, #case do
      it("of " .. case[i] .. " equal a count of every outcome", function()
        local dice, counted = keyroll.dice(case[i]), count_outcomes(case[i], case[1], case[2])
        local odds, least, most, mean = dice:odds(), math.huge, -math.huge, 0
        for total, p in pairs(counted) do
          assert.near(p, odds[total], p * 1e-12)
          least, most, mean, odds[total] = math.min(least, total), math.max(most, total), mean + total * p, nil
        end
        assert.same({ {}, least, most }, { odds, dice:min(), dice:max() })
        assert.near(mean, dice:mean(), 1e-9)
      end)
    end
  end

  it("match known values", function()
    assert.near(15869 / 1296, keyroll.dice("4d6kh3"):mean(), 1e-13)
    assert.near(13.825, keyroll.dice("2d20kh1"):mean(), 1e-13)
    assert.equal(50000050000, keyroll.dice("100000d1000000"):mean())
    assert.near(1, keyroll.dice("100d100"):odds()[100] / 1e-200, 1e-12)
    assert.near(1, keyroll.dice("20d20kh10"):odds()[10] * 20 ^ 20, 1e-12)
    assert.near(1 / math.sqrt(math.pi * 50000), keyroll.dice("100000d6>3"):odds()[50000], 1e-8)
  end)

  it("describe real rolls", function()
    local rng, dice = keyroll.pcg32(1), keyroll.dice("4d6ro<2kh3-d4")
    local odds = { low = 0 }
    for total, p in pairs(dice:odds()) do
      odds[total < 4 and "low" or total] = total < 4 and odds.low + p or p
    end
    support.fits(odds, 50000, function()
      local total = rng:dice(dice)
      return total < 4 and "low" or total
    end)
  end)
end)

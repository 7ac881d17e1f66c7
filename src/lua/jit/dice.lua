-- rng:dice.

---@type keyroll.Kit
local kit = ...

local type, select, clear_table, sources, dice = kit.type, kit.select, kit.clear_table, kit.sources, kit.dice
local c_dice, c_faces, ordinary, doubles = kit.c.dice, kit.c.faces, kit.ordinary.dice, kit.doubles

local ROOM = 1000 -- numbers: enough for all the faces that C will list

---@return number total
local function roll_with_faces(self, given, parsed, faces)
  local buffer, room = doubles.borrow(ROOM)
  local count = c_faces(self, parsed, buffer, ROOM)
  if count ~= count then
    doubles.give_back(buffer, room)
    return ordinary(self, given, faces)
  end
  clear_table(faces)
  for i = 1, count do
    faces[i] = { sides = buffer[3 * i - 2], value = buffer[3 * i - 1], kept = buffer[3 * i] == 1 }
  end
  local total = buffer[0]
  doubles.give_back(buffer, room)
  return total
end

kit.install("dice", function(...)
  local n, self, given, faces = select("#", ...) - 1, ...
  local found = sources[self] and dice[given]
  local parsed = found and (type(given) == "string" and found or given)
  if parsed and n == 1 then
    local total = c_dice(self, parsed)
    if total == total then
      return total
    end
  elseif parsed and n == 2 and kit.is_plain(faces) then
    return roll_with_faces(self, given, parsed, faces)
  end
  return ordinary(...)
end)

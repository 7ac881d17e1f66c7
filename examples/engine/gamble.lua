-- A mod for host.c. How many rolls it makes changes nothing for the other mods.

---@param rng keyroll.Keyed
---@param wealth integer
---@return integer
return function(rng, wealth)
  while wealth >= 10 and rng:chance(0.3) do
    wealth = wealth + rng:dice("2d6-8")
  end
  return wealth
end

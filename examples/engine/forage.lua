-- A mod for host.c. It keeps nothing between calls, because any thread may get any agent.

local finds = keyroll.weighted({ [0] = 10, [2] = 5, [25] = 0.5 })

---@param rng keyroll.Keyed
---@param wealth integer
---@return integer
return function(rng, wealth)
  return wealth + rng:pick(finds)
end

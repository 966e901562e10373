-- Takes or renews a lease. False if another holds it.
local function hold(lease, holder, ms)
  if (redis.call('GET', lease) or holder) ~= holder then return false end
  redis.call('SET', lease, holder, 'PX', ms)
  return true
end

-- Leases overdue streams by moving their due times forward, and returns those that it leased.
-- From the fourth attempt on, each lease is half as long again as the last.
local due, attempts = KEYS[1], KEYS[2]
local now, lease, longest = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

local claimed = {}
for i = 4, #ARGV do
  local due_at = redis.call('ZSCORE', due, ARGV[i])
  if due_at and tonumber(due_at) <= now then
    local attempt = redis.call('HINCRBY', attempts, ARGV[i], 1)
    local wait = math.min(longest, lease * 1.5 ^ math.min(20, math.max(0, attempt - 3)))
    redis.call('ZADD', due, string.format('%.0f', now + wait), ARGV[i])
    claimed[#claimed + 1] = ARGV[i]
  end
end
return claimed

-- Stores a value beside a log, unless one is stored other than `replacing`. Returns the stored
-- value, or nil if there is no log.
local log, key, value, replacing = KEYS[1], KEYS[2], ARGV[1], ARGV[2]

if redis.call('EXISTS', log) == 0 then return false end
if (redis.call('GET', key) or replacing) == replacing then redis.call('SET', key, value) end
return redis.call('GET', key)

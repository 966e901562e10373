-- Forgets that an expired game was counted, and moves `expired_until` up to its finishing time.
local counted, changes, change_count, expired_until = KEYS[3], KEYS[4], KEYS[5], KEYS[6]
local game, finished_at = ARGV[1], ARGV[2]

-- With ZREM as its first write, the script runs even in a full Redis.
if redis.call('ZREM', changes, game) + redis.call('SREM', counted, game) == 0 then return 1 end
redis.call('INCR', change_count)
if tonumber(redis.call('GET', expired_until) or 0) < tonumber(finished_at) then
  redis.call('SET', expired_until, finished_at)
end
return 1

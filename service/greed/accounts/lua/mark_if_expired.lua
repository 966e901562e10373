-- Marks a game as counted if it is old enough to be one that was counted and then forgotten.
local changes, change_count, expired_until = KEYS[3], KEYS[4], KEYS[5]
local game, last_event_at = ARGV[1], tonumber(ARGV[2])

if last_event_at <= tonumber(redis.call('GET', expired_until) or -1) then
  redis.call('ZADD', changes, string.format('%d', redis.call('INCR', change_count)), game)
end
return 1

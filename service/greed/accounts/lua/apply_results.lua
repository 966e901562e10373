-- Writes what some results change in the standings, together with the position that they reach.
-- Returns 2. If the standings have changed since they were read, or a failover has lost the last of
-- those results, it does nothing and returns 0.
local results, standings, ranks = KEYS[3], KEYS[4], KEYS[5]
local read_position, last_entry, last_event = ARGV[1], ARGV[2], ARGV[3]
-- Four arguments follow for each field: its name, its new value or '' to delete it, and then its
-- old ranks and its new ones. Ranks are separated by spaces.

local position = redis.call('HGET', standings, 'position') or '0'
local last = redis.call('XRANGE', results, last_entry, last_entry)[1]
if position ~= read_position or not last or last[2][6] ~= last_event then return 0 end

-- A rebuild deletes only the hash, so that the rows and their position always go together.
if position == '0' then redis.call('UNLINK', ranks) end
-- Lua does not roll back, so fail here if the key has the wrong type, before the first write.
redis.call('ZCARD', ranks)
for i = 4, #ARGV, 4 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', standings, ARGV[i])
  else
    redis.call('HSET', standings, ARGV[i], ARGV[i + 1])
  end
  for rank in string.gmatch(ARGV[i + 2], '%S+') do redis.call('ZREM', ranks, rank) end
  for rank in string.gmatch(ARGV[i + 3], '%S+') do redis.call('ZADD', ranks, 0, rank) end
end
return 2

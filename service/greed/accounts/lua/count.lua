-- Adds a game to the standings, once. Returns 0 if a row has changed since it was read.
local rows, ranks, counted = KEYS[3], KEYS[4], KEYS[5]
local game = ARGV[1]

if redis.call('SISMEMBER', counted, game) == 1 then return 1 end
for i = 2, #ARGV, 5 do
  if (redis.call('HGET', rows, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end

redis.call('SADD', counted, game)
for i = 2, #ARGV, 5 do
  local row, tally, old_rank, new_rank = ARGV[i], ARGV[i + 2], ARGV[i + 3], ARGV[i + 4]
  redis.call('HSET', rows, row, tally)
  redis.call('ZREM', ranks, old_rank)
  redis.call('ZADD', ranks, 0, new_rank)
end
return 1

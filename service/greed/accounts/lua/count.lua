-- Adds a game to the standings, once. Returns 0 if they have changed since they were read.
local rows, ranks, counted, changes, change_count = KEYS[3], KEYS[4], KEYS[5], KEYS[6], KEYS[7]
local game, read_count = ARGV[1], ARGV[2]

if redis.call('ZSCORE', changes, game) or redis.call('SISMEMBER', counted, game) == 1 then
  return 1
end
if (redis.call('GET', change_count) or '') ~= read_count then return 0 end
for i = 3, #ARGV, 5 do
  if (redis.call('HGET', rows, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end

local function note_change(member)
  redis.call('ZADD', changes, string.format('%d', redis.call('INCR', change_count)), member)
end

note_change(game)
for i = 3, #ARGV, 5 do
  local row, tally, old_rank, new_rank = ARGV[i], ARGV[i + 2], ARGV[i + 3], ARGV[i + 4]
  redis.call('HSET', rows, row, tally)
  redis.call('ZREM', ranks, old_rank)
  redis.call('ZADD', ranks, 0, new_rank)
  note_change(row)
end
return 1

-- Adds a game to the standings, once. Returns 0 if they have changed since they were read.
local rows, ranks, names = KEYS[3], KEYS[4], KEYS[5]
local counted, changes, change_count = KEYS[6], KEYS[7], KEYS[8]
local game, read_count = ARGV[1], ARGV[2]
-- Seven arguments follow for each row: its name, its tally as it was read, its new tally, then its
-- old ranks and its old field in `names`, and then the new ones. Ranks are separated by spaces.

if redis.call('ZSCORE', changes, game) or redis.call('SISMEMBER', counted, game) == 1 then
  return 1
end
if (redis.call('GET', change_count) or '') ~= read_count then return 0 end
-- The rows are compared too, because after a failover `change_count` can repeat a value.
for i = 3, #ARGV, 7 do
  if (redis.call('HGET', rows, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end

local function note_change(member)
  redis.call('ZADD', changes, string.format('%d', redis.call('INCR', change_count)), member)
end

note_change(game)
for i = 3, #ARGV, 7 do
  local row, tally = ARGV[i], ARGV[i + 2]
  local old_ranks, old_name, new_ranks, new_name = ARGV[i + 3], ARGV[i + 4], ARGV[i + 5], ARGV[i + 6]
  redis.call('HSET', rows, row, tally)
  for rank in string.gmatch(old_ranks, '%S+') do redis.call('ZREM', ranks, rank) end
  for rank in string.gmatch(new_ranks, '%S+') do redis.call('ZADD', ranks, 0, rank) end
  if redis.call('HGET', names, old_name) == row then redis.call('HDEL', names, old_name) end
  if new_name ~= '' then redis.call('HSET', names, new_name, row) end
  note_change(row)
end
return 1

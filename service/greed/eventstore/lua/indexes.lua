-- Checks and writes the changes of inline projections. Each change has one key, from KEYS[first_key]
-- on, and three arguments, from ARGV[first_argument] on: its operation, member and score.
local function wrong_type(key, wanted)
  local found = redis.call('TYPE', key).ok
  if found ~= wanted and found ~= 'none' then
    return redis.error_reply('WRONGTYPE ' .. key .. ' is not a ' .. wanted)
  end
end

local function wrong_index(first_key, first_argument)
  for i = 0, #KEYS - first_key do
    local operation = ARGV[first_argument + 3 * i]
    local wanted = (operation == 'HDEL' or operation == 'HINCRBY') and 'hash' or 'zset'
    local wrong = operation ~= 'UNLINK' and wrong_type(KEYS[first_key + i], wanted)
    if wrong then return wrong end
  end
end

local function change_indexes(first_key, first_argument)
  for i = 0, #KEYS - first_key do
    local key, at = KEYS[first_key + i], first_argument + 3 * i
    if ARGV[at] == 'ZADD' then
      redis.call('ZADD', key, ARGV[at + 2], ARGV[at + 1])
    elseif ARGV[at] == 'HINCRBY' then
      redis.call('HINCRBY', key, ARGV[at + 1], ARGV[at + 2])
    elseif ARGV[at] == 'UNLINK' then
      redis.call('UNLINK', key)
    else
      redis.call(ARGV[at], key, ARGV[at + 1])
    end
  end
end

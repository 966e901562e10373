-- Replaces a game's members in an account's list, unless a later state of the game is listed.
local games, game_marks = KEYS[3], KEYS[4]
local game, stamp, listings, finished = ARGV[1], ARGV[2], ARGV[3], ARGV[4] == '1'

-- A game's mark is the time and version that were listed, then its members while they can change.
local mark = redis.call('HGET', game_marks, game) or ''
if stamp < string.sub(mark, 1, #stamp) then return 1 end
redis.call('HSET', game_marks, game, finished and stamp or stamp .. listings)
for old in string.gmatch(string.sub(mark, #stamp + 1), '%S+') do redis.call('ZREM', games, old) end
for new in string.gmatch(listings, '%S+') do redis.call('ZADD', games, 0, new) end
return 1

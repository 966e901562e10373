-- Lists a game as it stands, and adds the notices that the account has not had.
local games, game_marks = KEYS[3], KEYS[4]
local notices, notice_marks, notice_count = KEYS[5], KEYS[6], KEYS[7]
local game, stamp, listings, finished = ARGV[1], ARGV[2], ARGV[3], ARGV[4] == '1'
local now, keep_ms, channel = tonumber(ARGV[5]), ARGV[6], ARGV[7]

-- A game's mark has the stamp of the state that was listed and, while they can change, its listings.
local mark = redis.call('HGET', game_marks, game) or ''
if stamp > string.sub(mark, 1, #stamp) then
  redis.call('HSET', game_marks, game, finished and stamp or stamp .. listings)
  for old in string.gmatch(string.sub(mark, #stamp + 1), '%S+') do redis.call('ZREM', games, old) end
  for new in string.gmatch(listings, '%S+') do redis.call('ZADD', games, 0, new) end
end

-- Scores never fall, so that the order by age is the order by number.
local latest = redis.call('ZREVRANGE', notices, 0, 0, 'WITHSCORES')[2]
local score = string.format('%.0f', math.max(now, tonumber(latest or 0)))
local number
for i = 8, #ARGV, 2 do
  if redis.call('ZADD', notice_marks, 'NX', score, ARGV[i]) == 1 then
    number = redis.call('INCR', notice_count)
    redis.call('ZADD', notices, score, string.format('%015d', number) .. ARGV[i + 1])
  end
end
if number then
  for _, key in ipairs({notices, notice_marks}) do
    redis.call('ZREMRANGEBYSCORE', key, '-inf', string.format('%.0f', now - keep_ms))
    redis.call('PEXPIRE', key, keep_ms)
  end
  redis.pcall('PUBLISH', channel, string.format('%d\n', number))
end
return 1

-- Adds the notices that the account has not had. Each is given as its mark, then its JSON.
local notices, notice_marks, notice_count = KEYS[3], KEYS[4], KEYS[5]
local now, keep_ms, channel = tonumber(ARGV[1]), ARGV[2], ARGV[3]

-- Scores never fall, so that the order by age is the order by number.
local latest = redis.call('ZREVRANGE', notices, 0, 0, 'WITHSCORES')[2]
local score = string.format('%.0f', math.max(now, tonumber(latest or 0)))
local number
for i = 4, #ARGV, 2 do
  if redis.call('ZADD', notice_marks, 'NX', score, ARGV[i]) == 1 then
    number = redis.call('INCR', notice_count)
    redis.call('ZADD', notices, score, string.format('%015d', number) .. ARGV[i + 1])
  end
end
if number then
  for _, key in ipairs({notices, notice_marks}) do
    -- Remove at most 1,000 expired ones at a time, so that a backlog does not block Redis.
    local expired = redis.call('ZCOUNT', key, '-inf', string.format('%.0f', now - keep_ms))
    if expired > 0 then
      redis.call('ZREMRANGEBYRANK', key, 0, string.format('%d', math.min(expired, 1000) - 1))
    end
    redis.call('PEXPIRE', key, keep_ms)
  end
  redis.pcall('PUBLISH', channel, string.format('%d\n', number))
end
return 1

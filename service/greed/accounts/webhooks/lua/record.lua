-- Records how an attempt went, unless the lease has been lost or the webhook has been changed.
-- A failure comes with its reason, the time, and the time to retry, which is empty for never.
local holder, number, reason, now, retry_at = unpack(ARGV, 3, 7)

if redis.call('HGET', webhook, 'holder') ~= holder then return end
if not reason then
  redis.call('HSET', webhook, 'delivered', number)
  redis.call('HDEL', webhook, 'failing_since', 'last_error', 'attempts')
  return
end
redis.call('INCR', failure_count)
redis.call('HSET', webhook, 'last_error', reason)
redis.call('HSETNX', webhook, 'failing_since', now)
redis.call('HINCRBY', webhook, 'attempts', 1)
redis.call('HDEL', webhook, 'holder')
if retry_at == '' then
  redis.call('HSET', webhook, 'off', 1)
  redis.call('ZREM', due, account)
else
  redis.call('ZADD', due, retry_at, account)
end

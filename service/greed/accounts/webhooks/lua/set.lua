-- Sets the webhook, forgets its failures and its lease, and returns its cursor.
local url, secret, after = ARGV[3], ARGV[4], tonumber(ARGV[5])

if redis.call('EXISTS', log) == 0 or redis.call('EXISTS', tombstone) == 1 then return false end
after = after or tonumber(redis.call('HGET', webhook, 'delivered') or last_notice())
redis.call('HSET', webhook, 'url', url, 'secret', secret, 'delivered', string.format('%d', after))
redis.call('HDEL', webhook, 'failing_since', 'last_error', 'attempts', 'off', 'holder')
redis.call('ZREM', due, account)
wake()
return after

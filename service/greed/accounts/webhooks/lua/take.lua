-- Leases the webhook, and returns its URL, secret, failed attempts and next notice.
-- If it has nothing to send, this clears its timer instead.
local holder, now, lease_end, cutoff = ARGV[3], tonumber(ARGV[4]), ARGV[5], ARGV[6]

local due_at = redis.call('ZSCORE', due, account)
local url, secret, attempts, held_by =
  unpack(redis.call('HMGET', webhook, 'url', 'secret', 'attempts', 'holder'))
if not due_at or (tonumber(due_at) > now and held_by ~= holder) then return false end

local delivered, notice = cursor(), nil
if delivered then
  local trimmed = last_notice() - redis.call('ZCARD', notices)
  local expired = redis.call('ZCOUNT', notices, '-inf', cutoff)
  local index = string.format('%d', math.max(delivered - trimmed, expired))
  notice = redis.call('ZRANGE', notices, index, index)[1]
end
if not notice then
  redis.call('ZREM', due, account)
  redis.call('HDEL', webhook, 'holder')
  return false
end
redis.call('ZADD', due, lease_end, account)
redis.call('HSET', webhook, 'holder', holder)
return {url, secret, tonumber(attempts or 0), notice}

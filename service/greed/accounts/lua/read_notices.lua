-- Returns the number of the latest notice, the number of the latest expired one, and a page.
local notices, notice_count = KEYS[1], KEYS[2]
local cutoff, limit = ARGV[1], tonumber(ARGV[3])

local last = tonumber(redis.call('GET', notice_count) or 0)
local trimmed = last - redis.call('ZCARD', notices)
local gone = trimmed + redis.call('ZCOUNT', notices, '-inf', cutoff)
local after = tonumber(ARGV[2]) or gone
if after < gone or after >= last then return {last, gone, {}} end
local first = after - trimmed
return {last, gone, redis.call('ZRANGE', notices, string.format('%d', first), string.format('%d', first + limit - 1))}

-- Sets the time left on a lease, if the caller holds it, and returns 1. A time of 0 releases it.
local lease, holder, ms = KEYS[1], ARGV[1], ARGV[2]

if redis.call('GET', lease) ~= holder then return 0 end
return redis.call('PEXPIRE', lease, ms)

-- Moves a dead letter back to the end of the outbox, unless another worker has done so.
local dead_letters, outbox, entry = KEYS[1], KEYS[2], ARGV[1]

if not redis.call('HGET', dead_letters, entry) then return end
redis.call('XADD', outbox, '*', 'entry', entry)
redis.call('HDEL', dead_letters, entry)

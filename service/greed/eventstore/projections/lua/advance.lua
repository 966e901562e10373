-- Moves a consumer's checkpoint, unless another worker has moved it. Returns 1 if more is waiting.
local outbox, checkpoints, lease = KEYS[1], KEYS[2], KEYS[3]
local consumer, names, holder, from, to = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

if redis.call('GET', lease) == holder then redis.call('DEL', lease) end
if (redis.call('HGET', checkpoints, consumer) or '0-0') ~= from then return 0 end
redis.call('HSET', checkpoints, consumer, to)
trim(outbox, checkpoints, names)
return #redis.call('XRANGE', outbox, '(' .. to, '+', 'COUNT', 1)

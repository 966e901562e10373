-- Moves a projection's checkpoint, unless another worker has moved it. 1 if more entries wait.
local outbox, checkpoints, lease = KEYS[1], KEYS[2], KEYS[3]
local projection, names, holder, from, to = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

if redis.call('GET', lease) == holder then redis.call('DEL', lease) end
if (redis.call('HGET', checkpoints, projection) or '0-0') ~= from then return 0 end
redis.call('HSET', checkpoints, projection, to)
trim(outbox, checkpoints, names)
return #redis.call('XRANGE', outbox, '(' .. to, '+', 'COUNT', 1)

-- Leases the entries after a consumer's checkpoint, and returns the checkpoint and the entries.
-- Returns nothing if there are none, or if another worker holds the lease.
local outbox, checkpoints, lease = KEYS[1], KEYS[2], KEYS[3]
local consumer, names, holder, lease_ms, limit = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

-- With XTRIM as its first write, the script runs even in a full Redis, where packing makes room.
trim(outbox, checkpoints, names)
local checkpoint = redis.call('HGET', checkpoints, consumer) or '0-0'
local entries = redis.call('XRANGE', outbox, '(' .. checkpoint, '+', 'COUNT', limit)
if #entries == 0 or not redis.call('SET', lease, holder, 'NX', 'PX', lease_ms) then return {} end
return {checkpoint, entries}

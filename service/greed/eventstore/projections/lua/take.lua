-- Leases the entries that follow a projection's checkpoint. Empty if there are none to be had.
local outbox, checkpoints, lease = KEYS[1], KEYS[2], KEYS[3]
local projection, names, holder, lease_ms, most = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

-- With XTRIM as its first write, the script runs even in a full Redis, where packing makes room.
trim(outbox, checkpoints, names)
local checkpoint = redis.call('HGET', checkpoints, projection) or '0-0'
local entries = redis.call('XRANGE', outbox, '(' .. checkpoint, '+', 'COUNT', most)
if #entries == 0 or not hold(lease, holder, lease_ms) then return {} end
return {checkpoint, entries}

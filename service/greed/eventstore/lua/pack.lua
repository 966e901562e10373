-- Replaces a log with its pack, if its head is still the one that was read, and lets caches expire.
local log, version, tag, packed, cache_ms = KEYS[1], ARGV[1], ARGV[2], ARGV[3], ARGV[4]

if not is_at(head_of(log), version, tag) then return 0 end
-- With DEL as its first write, the script runs even in a full Redis, where it makes room.
redis.call('DEL', log)
redis.call('SET', log, packed)
for i = 2, #KEYS do redis.call('PEXPIRE', KEYS[i], cache_ms, 'NX') end
return 1

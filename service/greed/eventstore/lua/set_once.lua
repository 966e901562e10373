-- Stores a value beside a log unless one is stored, and returns the stored one. Nil with no log.
if redis.call('EXISTS', KEYS[1]) == 0 then return false end
if redis.call('EXISTS', KEYS[2]) == 0 then redis.call('SET', KEYS[2], ARGV[1]) end
return redis.call('GET', KEYS[2])

-- Stores something made from a log, for a while, unless the log has been removed meanwhile.
if redis.call('EXISTS', KEYS[1]) == 1 then redis.call('SET', KEYS[2], ARGV[1], 'PX', ARGV[2]) end

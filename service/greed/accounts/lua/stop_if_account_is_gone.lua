-- Goes before another script, and ends it if the account has been dropped or deleted.
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('EXISTS', KEYS[2]) == 1 then return 1 end

-- Nothing is written for an account that is gone, or that was deleted.
if redis.call('EXISTS', KEYS[1]) == 0 or redis.call('EXISTS', KEYS[2]) == 1 then return 1 end

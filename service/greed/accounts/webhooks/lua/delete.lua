redis.call('UNLINK', webhook)
redis.call('ZREM', due, account)

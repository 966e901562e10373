-- An account's notices and standings as of one moment. Empty if a key is of the wrong type.
for i, wanted in ipairs({'string', 'zset', 'hash', 'set'}) do
  local found = redis.call('TYPE', KEYS[i]).ok
  if found ~= wanted and found ~= 'none' then return {} end
end
return {
  redis.call('GET', KEYS[1]) or '0',
  redis.call('ZRANGE', KEYS[2], 0, -1),
  redis.call('HGETALL', KEYS[3]),
  redis.call('SMEMBERS', KEYS[4]),
}

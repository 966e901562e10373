-- Returns a page of the standings' changes: each one's number, its game or row, and a row's tally.
local changes, rows = KEYS[1], KEYS[2]
local after, limit = ARGV[1], ARGV[2]

local found = redis.call('ZRANGEBYSCORE', changes, '(' .. after, '+inf', 'WITHSCORES', 'LIMIT', 0, limit)
local page = {}
for i = 1, #found, 2 do
  page[#page + 1] = {tonumber(found[i + 1]), found[i], redis.call('HGET', rows, found[i]) or ''}
end
return page

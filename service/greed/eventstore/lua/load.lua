-- Everything that a command needs, in one round trip.
local log, snapshot, secrets, requests = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local request = ARGV[1]

-- To MGET, a key of the wrong type is a lost one. Such requests give a record that will not decode.
local head, values = head_of(log), redis.call('MGET', snapshot, secrets)
local record = request ~= '' and redis.pcall('HGET', requests, request) or ''
if type(record) ~= 'string' then record = '?' end
return {head.version, head.tag, head.format, values[1] or '', values[2] or '', record}

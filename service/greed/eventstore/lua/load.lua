-- Returns everything that a command needs: the log's head, the snapshot, the secrets and the
-- record of this request.
local log, snapshot, secrets, requests = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local request = ARGV[1]

-- MGET treats a key of the wrong type as missing. If `requests` has the wrong type, return a record
-- that cannot be decoded, so that the caller reports the damage.
local head, values = head_of(log), redis.call('MGET', snapshot, secrets)
local record = request ~= '' and redis.pcall('HGET', requests, request) or ''
if type(record) ~= 'string' then record = '?' end
return {head.version, head.tag, head.format, values[1] or '', values[2] or '', record}

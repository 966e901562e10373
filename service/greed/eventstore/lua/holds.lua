-- Returns 1 if the log still holds the version that was read. A failover can take one away.
local log, version, tag = KEYS[1], tonumber(ARGV[1]), ARGV[2]

local head = head_of(log)
if head.packed then return head.version >= version and 1 or 0 end
if is_at(head, version, tag) then return 1 end
local id = entry_id(version)
local entry = redis.call('XRANGE', log, id, id)[1]
return entry and entry[2][4] == tag and 1 or 0

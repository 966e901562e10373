-- Returns the log's head, followed by either the packed log or the format and JSON of each event
-- in a range.
local log, first, count = KEYS[1], tonumber(ARGV[1]), ARGV[2]

local head = head_of(log)
local reply = {head.version, head.tag, head.format, '', head.event or ''}
if head.packed then
  reply[4] = redis.call('GET', log)
elseif head.version >= first and count ~= '0' then
  local entries = redis.call('XRANGE', log, ARGV[1], '+', 'COUNT', count)
  if entries[#entries][1] ~= entry_id(first + #entries - 1) then return {-1} end
  for _, entry in ipairs(entries) do
    reply[#reply + 1] = entry[2][2]
    reply[#reply + 1] = entry[2][6] or ''
  end
end
return reply

-- Returns the last event of a log. A log is a Redis stream or, once packed, a string.
-- Its version is 0 if there is no log, and -1 if the log is damaged.
local function head_of(log)
  local kind = redis.call('TYPE', log).ok
  if kind == 'stream' then
    local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
    if last and last[2][6] then
      local version = tonumber(string.match(last[1], '^%d+'))
      return {version = version, format = last[2][2], tag = last[2][4], event = last[2][6]}
    end
  elseif kind == 'string' then
    local header = redis.call('GETRANGE', log, 0, 63)
    local format, version, tag = string.match(header, '^pack1 (%d+) (%d+) (%S+)\n')
    if format then
      return {version = tonumber(version), format = format, tag = tag, packed = true}
    end
  end
  return {version = kind == 'none' and 0 or -1, format = '', tag = ''}
end

-- A failover can give a version to another event, so the tag must match as well.
local function is_at(head, version, tag)
  return head.version == tonumber(version) and head.tag == tag
end

local function entry_id(version) return string.format('%d-0', version) end

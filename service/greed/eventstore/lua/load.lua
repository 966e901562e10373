-- Everything that a command needs, in one round trip.
local log, snapshot, secrets, requests = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local request = ARGV[1]

-- A key of the wrong type reads as a value that will not decode.
local function value(kind, command, key, ...)
  local found = redis.call('TYPE', key).ok
  if found == kind then return redis.call(command, key, ...) or '' end
  return found == 'none' and '' or '?'
end

local head = head_of(log)
return {
  head.version,
  head.tag,
  head.format,
  value('string', 'GET', snapshot),
  value('string', 'GET', secrets),
  request ~= '' and value('hash', 'HGET', requests, request) or '',
}

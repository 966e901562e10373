-- Appends events, and writes all that goes with them, if the log's head is the one that was read.
-- Returns 1 if they are in the log, 0 if the caller must load it again, or 2 if it is packed.
local log, snapshot, secrets, requests, outbox = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local version, read_tag, tag, format = tonumber(ARGV[1]), ARGV[2], ARGV[3], ARGV[4]
local new_snapshot, new_secrets = ARGV[5], ARGV[6]
local request, record, record_ms = ARGV[7], ARGV[8], ARGV[9]
local outbox_entry, wake_channel, live_channel = ARGV[10], ARGV[11], ARGV[12]
-- The inline projections' changes follow: one key each from KEYS[6], and three arguments each from
-- ARGV[13]. The remaining arguments are the events.
local first_event = 13 + 3 * (#KEYS - 5)

local head = head_of(log)
if head.packed then return 2 end
if not is_at(head, version, read_tag) then
  -- A script that is sent again, because its reply was lost, finds its own tag.
  local id = entry_id(version + 1)
  local following = head.version > 0 and redis.call('XRANGE', log, id, id)[1]
  return following and following[2][4] == tag and 1 or 0
end

-- Lua does not roll back, so whatever could fail is checked before the first write.
local wrong = wrong_type(requests, 'hash') or wrong_type(outbox, 'stream') or wrong_index(6, 13)
if wrong then return wrong end
if request ~= '' and redis.call('HGET', requests, request) then return 0 end

-- Redis refuses a script for lack of memory only at its first write.
local message = {string.format('%d', version + 1)}
for i = first_event, #ARGV do
  version = version + 1
  redis.call('XADD', log, entry_id(version), 'format', format, 'tag', tag, 'event', ARGV[i])
  message[#message + 1] = ARGV[i]
end
redis.call('XADD', outbox, '*', 'entry', outbox_entry)
if new_snapshot ~= '' then redis.call('SET', snapshot, new_snapshot) end
if new_secrets ~= '' then redis.call('SET', secrets, new_secrets) end
if request ~= '' then
  redis.call('HSET', requests, request, record)
  redis.call('PEXPIRE', requests, record_ms)
end
change_indexes(6, 13)
redis.pcall('PUBLISH', live_channel, table.concat(message, '\n'))
if wake_channel ~= '' then redis.pcall('PUBLISH', wake_channel, outbox_entry) end
return 1

-- Deletes keys and changes indexes, if the log's head is the one that was read. Returns 1 if so.
-- With an empty version, it does so whatever the log holds.
local log, version, tag, deletions = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local live_channel = ARGV[4]

if version ~= '' and not is_at(head_of(log), version, tag) then return 0 end
local wrong = wrong_index(2 + deletions, 5)
if wrong then return wrong end

for i = 2, 1 + deletions do redis.call('UNLINK', KEYS[i]) end
change_indexes(2 + deletions, 5)
if deletions > 0 then redis.pcall('PUBLISH', live_channel, '') end
return 1

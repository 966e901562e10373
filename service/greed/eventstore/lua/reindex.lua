-- Deletes keys and changes indexes, if the log's head is the one that was read. Returns 1 if so.
local log, version, tag, deletions = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])

if not is_at(head_of(log), version, tag) then return 0 end
local wrong = wrong_index(2 + deletions, 4)
if wrong then return wrong end

for i = 2, 1 + deletions do redis.call('UNLINK', KEYS[i]) end
change_indexes(2 + deletions, 4)
return 1

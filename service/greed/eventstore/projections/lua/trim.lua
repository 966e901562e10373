-- Drops the outbox entries that all the consumers in `names` have seen.
local function trim(outbox, checkpoints, names)
  local least_ms, least_count = math.huge, 0
  for name in string.gmatch(names, '%S+') do
    local ms, count = string.match(redis.call('HGET', checkpoints, name) or '', '^(%d+)-(%d+)$')
    ms, count = tonumber(ms) or 0, tonumber(count) or 0
    if ms < least_ms or (ms == least_ms and count < least_count) then
      least_ms, least_count = ms, count
    end
  end
  redis.call('XTRIM', outbox, 'MINID', string.format('%.0f-%.0f', least_ms, least_count + 1))
end

-- Drops the outbox entries that every consumer has seen. That means those in `names`, and any other
-- that has a checkpoint, since a newer release may be running it.
local function trim(outbox, checkpoints, names)
  local positions = redis.call('HVALS', checkpoints)
  for name in string.gmatch(names, '%S+') do
    positions[#positions + 1] = redis.call('HGET', checkpoints, name) or '0-0'
  end
  local least_ms, least_count = math.huge, 0
  for _, position in ipairs(positions) do
    local ms, count = string.match(position, '^(%d+)-(%d+)$')
    ms, count = tonumber(ms) or 0, tonumber(count) or 0
    if ms < least_ms or (ms == least_ms and count < least_count) then
      least_ms, least_count = ms, count
    end
  end
  redis.call('XTRIM', outbox, 'MINID', string.format('%.0f-%.0f', least_ms, least_count + 1))
end

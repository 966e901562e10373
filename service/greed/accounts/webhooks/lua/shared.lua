-- Goes before each webhook script. A script's own arguments start at ARGV[3].
local log, tombstone, webhook, notices, notice_count, due, failure_count = unpack(KEYS)
local account, channel = ARGV[1], ARGV[2]

local function last_notice()
  return tonumber(redis.call('GET', notice_count) or 0)
end

-- Returns the number of the last notice delivered, or nil if the webhook is missing or off.
local function cursor()
  local found = redis.call('HMGET', webhook, 'delivered', 'off')
  if found[1] and not found[2] then return tonumber(found[1]) end
end

-- Makes the timer due if there are notices to send. A lease or a wait for a retry is left as it is.
local function wake()
  local delivered = cursor()
  if delivered and delivered < last_notice() and redis.call('ZADD', due, 'NX', 0, account) == 1 then
    redis.pcall('PUBLISH', channel, account)
  end
end


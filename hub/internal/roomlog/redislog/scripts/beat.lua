-- KEYS are the instances and the format. ARGV is the instance, then 1 while it runs and -1 as it
-- closes. Returns the time in microseconds, whether the instance was known, then each instance with
-- its last beat in milliseconds, negative if it has closed.
local memory, year = 3600000, '31536000000'

local format = tonumber(redis.call('GET', KEYS[2])) or 0
if format > FORMAT then
  return 'newer'
elseif format < FORMAT then
  redis.call('SET', KEYS[2], FORMAT, 'PX', year)
end

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local added = redis.call('HSET', KEYS[1], ARGV[1], string.format('%d', now * ARGV[2]))
redis.call('PEXPIRE', KEYS[1], memory)

local reply = { time[1] .. string.format('%06d', time[2]), added == 0 and 'known' or 'new' }
local beats = redis.call('HGETALL', KEYS[1])
for i = 1, #beats, 2 do
  if now - math.abs(beats[i + 1]) > memory then
    redis.call('HDEL', KEYS[1], beats[i])
  else
    table.insert(reply, beats[i])
    table.insert(reply, beats[i + 1])
  end
end
return reply

-- KEYS are lists of unpurged rooms. Returns each room's code and number.
local reply = {}
for _, key in ipairs(KEYS) do
  for _, item in ipairs(redis.call('HGETALL', key)) do
    table.insert(reply, item)
  end
end
return reply

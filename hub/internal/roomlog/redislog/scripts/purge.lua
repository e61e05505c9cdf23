-- ARGV is the number of the last batch to destroy.
if refusal or redis.call('HGET', unpurged, code()) == ARGV[1] then
  redis.call('HDEL', unpurged, code())
end
if refusal then
  return refusal
end

-- XTRIM only marks the entries in a stream's first node as deleted, and their bytes go on into every
-- snapshot. So the stream is made anew.
local kept = redis.call('XRANGE', stream, text(math.min(tonumber(ARGV[1]), cut) + 1), '+')
redis.call('DEL', stream)
for _, entry in ipairs(kept) do
  redis.call('XADD', stream, entry[1], unpack(entry[2]))
end
local left = redis.call('PTTL', room)
if left >= 0 then
  redis.call('PEXPIRE', stream, text(left))
end
return {}

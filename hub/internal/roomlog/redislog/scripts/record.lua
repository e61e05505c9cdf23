-- ARGV is the round.
if refusal then
  return refusal
end
local record = redis.call('HGET', room, 'round:' .. ARGV[1])
return record and { record } or 'no record'

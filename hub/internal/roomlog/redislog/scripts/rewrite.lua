-- ARGV is: the round, the SHA-1 of its old record, the new record.
if refusal then
  return refusal
end
local field = 'round:' .. ARGV[1]
local old = redis.call('HGET', room, field)
if not old or redis.sha1hex(old) ~= ARGV[2] then
  return 'stale'
end
redis.call('HSET', room, field, ARGV[3])
return {}

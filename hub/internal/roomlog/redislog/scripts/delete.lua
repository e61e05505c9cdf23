-- ARGV is: channel, keep.
if refusal then
  return refusal
end
redis.call('DEL', room, stream)
redis.call('HSET', room, 'format', FORMAT, 'deleted', 1)
keep(ARGV[2])
redis.call('SPUBLISH', ARGV[1], '')
return {}

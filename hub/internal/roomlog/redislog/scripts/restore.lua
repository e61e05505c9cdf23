if deleted then
  return refusal
elseif format and tonumber(weight) >= tonumber(ARGV[5]) then
  return 'stale'
end
replace()
redis.call('SPUBLISH', ARGV[1], '')
return {}

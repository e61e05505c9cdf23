-- This many batches stay before the cut, for followers that are just behind.
local margin = 32

local at = tonumber(ARGV[3])
if refusal then
  return refusal
elseif at <= cut then
  return {}
elseif not after(at, ARGV[4], 1) then
  return 'diverged'
end
storeCheckpoint()
redis.call('XTRIM', stream, 'MINID', text(math.max(at + 1 - margin, 0)))
return {}

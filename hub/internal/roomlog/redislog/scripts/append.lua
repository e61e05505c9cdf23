-- ARGV is: seq, hash, and to write also channel, keep, the caller's own subscriptions, then data.
-- Returns the data that was already there after the position. The caller knows the rest.
if refusal then
  return refusal
end
local missed = after(tonumber(ARGV[1]), ARGV[2])
if not missed or #ARGV == 2 then
  return missed or 'diverged'
end

-- Most rooms are on one instance, which need not hear itself.
local channel = ARGV[3]
local heard = redis.call('PUBSUB', 'SHARDNUMSUB', channel)[2] > tonumber(ARGV[5])
local id
for i = 6, #ARGV do
  seq = seq + 1
  id = text(seq)
  redis.call('XADD', stream, id .. '-0', 'after', hash, 'data', ARGV[i])
  hash = redis.sha1hex(hash .. ARGV[i])
  if heard then
    redis.call('SPUBLISH', channel, id .. ' ' .. hash .. ' ' .. ARGV[i])
  end
end
redis.call('HSET', room, 'seq', id, 'hash', hash)
keep(ARGV[4])
return missed

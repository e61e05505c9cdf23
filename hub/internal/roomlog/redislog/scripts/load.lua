-- Returns seq, hash, weight and state of the checkpoint, then the data of each batch after it.
if refusal then
  return refusal
end
local cutHash, state = unpack(redis.call('HMGET', room, 'cuthash', 'state'))
local batches = after(cut, cutHash)
if not batches then
  -- The stream was evicted. Going back to the checkpoint makes that a lost tail like any other.
  batches = {}
  redis.call('DEL', stream)
  redis.call('HSET', room, 'seq', text(cut), 'hash', cutHash)
end
local reply = { text(cut), cutHash, weight, state }
for i, data in ipairs(batches) do
  reply[4 + i] = data
end
return reply

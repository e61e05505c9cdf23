-- ARGV is: the first round, the last, and the bytes after which to stop. Returns a record for each
-- round in turn, which is empty if there is none.
if refusal then
  return refusal
end
local records, left = {}, tonumber(ARGV[3])
for round = tonumber(ARGV[1]), tonumber(ARGV[2]) do
  local record = redis.call('HGET', room, 'round:' .. text(round)) or ''
  table.insert(records, record)
  left = left - #record
  if left <= 0 then
    break
  end
end
return records

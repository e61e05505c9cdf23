-- The start of every script about a room. KEYS are its hash, its stream and, for a checkpoint that
-- forgets or a purge, its partition's unpurged rooms. A script refuses by returning a word, and
-- succeeds by returning a list. FORMAT is set by scripts.go.
local room, stream, unpurged = KEYS[1], KEYS[2], KEYS[3]
local format, seq, hash, cut, weight, deleted =
  unpack(redis.call('HMGET', room, 'format', 'seq', 'hash', 'cut', 'weight', 'deleted'))
seq, cut = tonumber(seq), tonumber(cut)

local refusal
if not format then
  refusal = 'no room'
elseif tonumber(format) > FORMAT then
  return 'newer'
elseif deleted then
  refusal = 'deleted'
end

-- Lua would write a large number with an exponent.
local function text(n)
  return string.format('%d', n)
end

local function code()
  return string.match(room, '}:(.*):room$')
end

-- The data of the batches after a position, at most count of them, or nil if the history lacks it.
local function after(fromSeq, fromHash, count)
  if fromSeq >= seq then
    return fromSeq == seq and fromHash == hash and {} or nil
  end
  count = count or seq - fromSeq
  local entries = redis.call('XRANGE', stream, text(fromSeq + 1), text(fromSeq + count))
  if #entries ~= count or entries[1][2][2] ~= fromHash then
    return nil
  end
  for i, entry in ipairs(entries) do
    entries[i] = entry[2][4]
  end
  return entries
end

-- Grants a little more than was asked, so that a busy room's expiry is not written on every tick.
-- It asks the stream, which has no expiry when it is new.
local function keep(ms)
  ms = tonumber(ms)
  local slack = math.min(math.floor(ms / 100), 60000)
  local left = redis.call('PTTL', stream)
  if left < ms or left > ms + slack then
    redis.call('PEXPIRE', room, text(ms + slack))
    redis.call('PEXPIRE', stream, text(ms + slack))
  end
end

-- For the scripts whose ARGV is: channel, keep, seq, hash, weight, state, then rounds and records.
local function storeCheckpoint()
  redis.call('HSET', room, 'cut', ARGV[3], 'cuthash', ARGV[4], 'weight', ARGV[5], 'state', ARGV[6])
  for i = 7, #ARGV, 2 do
    redis.call('HSET', room, 'round:' .. ARGV[i], ARGV[i + 1])
  end
  keep(ARGV[2])
  if unpurged then
    redis.call('HSET', unpurged, code(), ARGV[3])
    redis.call('PEXPIRE', unpurged, text(math.max(redis.call('PTTL', unpurged), redis.call('PTTL', room))))
  end
end

local function replace()
  redis.call('DEL', room, stream)
  redis.call('HSET', room, 'format', FORMAT, 'seq', ARGV[3], 'hash', ARGV[4])
  storeCheckpoint()
end

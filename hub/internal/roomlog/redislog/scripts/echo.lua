-- KEYS is a channel. Returns how many subscribers this server has for it.
redis.call('SPUBLISH', KEYS[1], '')
return { tostring(redis.call('PUBSUB', 'SHARDNUMSUB', KEYS[1])[2]) }

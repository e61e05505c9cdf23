#!/usr/bin/env bash
# cluster.sh BINARY starts Redis and two instances on this machine, until Ctrl-C. Nothing is kept.
# PORT (8081) is the first instance's; the second instance and Redis take the next two.
set -euo pipefail

binary=$1
port=${PORT:-8081}
data=$(mktemp -d)
socket=$data/redis.sock
instances=()

# The instances go first, since they drain into Redis.
stop() {
	trap '' INT TERM
	for pid in ${instances[@]+"${instances[@]}"} "$redis"; do
		kill "$pid" 2>/dev/null && wait "$pid" || true
	done
	rm -rf "$data"
}

set -m # in groups of their own, the programs do not get the terminal's Ctrl-C
redis-server --bind 127.0.0.1 --port $((port + 2)) --unixsocket "$socket" --dir "$data" --save '' >"$data/log" &
redis=$!
trap stop EXIT
trap 'exit 0' INT TERM HUP
# Redis opens its socket file after its port, so this cannot mistake another program for it.
until [ -S "$socket" ]; do
	kill -0 "$redis" 2>/dev/null || { tail -n 2 "$data/log" >&2 && exit 1; }
	sleep 0.05
done

for each in "$port" $((port + 1)); do
	"$binary" serve --addr "127.0.0.1:$each" --redis "redis://127.0.0.1:$((port + 2))" </dev/null &
	instances+=($!)
done
set +m

echo "Make a room at http://localhost:$port/ and join it at http://localhost:$((port + 1))/"
echo "Ctrl-C stops everything."
wait "${instances[@]}"

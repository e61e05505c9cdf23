package faults

import (
	"net/http"
	"testing"
)

func awaitStoreState(t *testing.T, in *instance, state string) {
	t.Helper()
	eventually(t, "the store is "+state, func() bool { return metric(`store_state\{state="`+state+`"\}`, in) == 1 })
}

func TestAnIdleInstanceExportsThatRedisIsAway(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 1)
	in := instances[0]
	awaitStoreState(t, in, "ready")
	server.Freeze()
	awaitStoreState(t, in, "failing")
	server.Thaw()
	awaitStoreState(t, in, "ready")
}

func TestWithAFullRedisAnInstanceStartsAndResultsCanBeReadAndDeleted(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 1)
	r := seatedRace(t, instances, nil)
	r.start()
	r.finish()
	server.Do("config", "set", "maxmemory", 1)

	in := instances[0]
	in.kill()
	in.launch()
	awaitStoreState(t, in, "full")
	in.awaitStatus("/readyz", http.StatusServiceUnavailable)
	at := "/api/rooms/" + r.Code
	for _, path := range []string{"/healthz", "/", "/r/" + r.Code, at, at + "/results?format=csv", at + "/rounds/1"} {
		if status, body := in.request("GET", path, r.HostToken); status != http.StatusOK {
			t.Errorf("%s answers %d: %s", path, status, body)
		}
	}
	if status, body := in.request("DELETE", at, r.HostToken); status != http.StatusNoContent {
		t.Errorf("deleting answers %d: %s", status, body)
	}
	server.Do("config", "set", "maxmemory", 0)
	awaitStoreState(t, in, "ready")
}

package faults

import (
	"net/http"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sliderace/sliderace/room"
)

func TestAFullDiskHoldsAFinishBackUntilItIsStored(t *testing.T) {
	t.Parallel()
	in := serve(t, "--data", dataFolder(t))
	r := seatedRace(t, []*instance{in}, nil)
	r.start()
	var before unix.Rlimit
	must(t, unix.Prlimit(in.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &before))
	must(t, unix.Prlimit(in.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: before.Max}, nil))

	r.host.solve()
	in.awaitStatus("/readyz", http.StatusServiceUnavailable)
	if status, body := in.request("POST", "/api/rooms", ""); status != http.StatusServiceUnavailable {
		t.Errorf("creating a room: %d %s", status, body)
	}
	for _, v := range r.viewers {
		eventually(t, v.name+" is told", v.warned.Load)
		if seat(v.Room(), r.host).State == room.Solved {
			t.Errorf("%s saw a finish that is not stored", v.name)
		}
	}

	must(t, unix.Prlimit(in.cmd.Process.Pid, unix.RLIMIT_FSIZE, &before, nil))
	r.finish()
	r.wantUndisturbed()
	in.kill()
	in.start()
	r.awaitResults()
}

package limits_test

import (
	"errors"
	"fmt"
	"net/netip"
	"runtime"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sliderace/sliderace/hub/internal/limits"
)

var school, home = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("192.0.2.2")

func begin(t *testing.T, jobs *limits.Jobs, room string, from netip.Addr) *limits.Job {
	t.Helper()
	job, err := jobs.Begin(t.Context(), limits.Client{Room: room, Address: from})
	if err != nil {
		t.Fatal(err)
	}
	return job
}

// work takes so long on a core, and says how long it waited for one.
func work(job *limits.Job, bytes int, length time.Duration) (waited time.Duration, err error) {
	defer job.End()
	began := time.Now()
	err = job.Work(bytes, func() error {
		time.Sleep(length)
		return nil
	})
	return time.Since(began) - length, err
}

func TestAJobWaitsForOneTurnOfEachOtherRoomAndAddress(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	for name, c := range map[string]struct {
		floodRooms int
		from       netip.Addr
		bytes      int
		most       time.Duration
	}{
		"another room at the same school": {1, school, 1 << 20, 100 * time.Millisecond},
		"another address":                 {50, home, 1 << 20, 100 * time.Millisecond},
		"a small job":                     {50, school, 1 << 10, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			jobs := limits.NewJobs()
			var flood sync.WaitGroup
			defer flood.Wait()
			for n := range 50 {
				job := begin(t, jobs, fmt.Sprint("flood ", n%c.floodRooms), school)
				flood.Go(func() { _, _ = work(job, 1<<20, 100*time.Millisecond) })
			}
			synctest.Wait()
			if waited, err := work(begin(t, jobs, "other", c.from), c.bytes, time.Millisecond); waited > c.most || err != nil {
				t.Errorf("%s waits %v, %v", name, waited, err)
			}
		})
	}
}

func TestNoTurnIsHeldAcrossIO(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := limits.NewJobs()
		var slow sync.WaitGroup
		defer slow.Wait()
		writer, reader := begin(t, jobs, "A", school), begin(t, jobs, "A", school)
		slow.Go(func() {
			_ = writer.Work(0, func() error { return writer.Pause(func() error { time.Sleep(time.Minute); return nil }) })
		})
		slow.Go(func() {
			_ = reader.Work(0, func() error { return reader.Read(func() (int, error) { time.Sleep(time.Minute); return 0, nil }) })
		})
		synctest.Wait()
		other := begin(t, jobs, "B", school)
		began := time.Now()
		if err := other.Work(0, func() error { return other.Read(func() (int, error) { return 0, nil }) }); err != nil || time.Since(began) > 0 {
			t.Errorf("another room's job takes %v, %v", time.Since(began), err)
		}
	})
}

func TestAJobThatGetsNoTurnIsRefusedInTheEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		jobs := limits.NewJobs()
		var first sync.WaitGroup
		defer first.Wait()
		long := begin(t, jobs, "A", school)
		first.Go(func() { _, _ = work(long, 0, time.Minute) })
		synctest.Wait()
		if waited, err := work(begin(t, jobs, "A", school), 0, 0); waited != 10*time.Second || !errors.Is(err, limits.ErrBusy) {
			t.Errorf("after %v: %v", waited, err)
		}
	})
}

func TestARoomThatHasHadItsShareIsRefusedBeforeItTakesMore(t *testing.T) {
	jobs := limits.NewJobs()
	read := func(job *limits.Job) (ran bool, err error) {
		err = job.Read(func() (int, error) {
			ran = true
			return 20 << 20, nil
		})
		return ran, err
	}
	first := begin(t, jobs, "A", school)
	for i, job := range []*limits.Job{first, begin(t, jobs, "A", home), begin(t, jobs, "A", home)} {
		if ran, err := read(job); ran != (i < 2) || errors.Is(err, limits.ErrBusy) == ran {
			t.Errorf("read %d: it ran: %t, %v", i+1, ran, err)
		}
	}
	if begin(t, jobs, "A", school).Hold(1) == nil || begin(t, jobs, "B", school).Hold(200<<20) != nil {
		t.Error("the room may hold more, or another may not")
	}
	if begin(t, jobs, "C", school).Hold(1) == nil || begin(t, jobs, "C", home).Hold(1) != nil {
		t.Error("the address may hold more, or another may not")
	}
	first.End()
	if ran, err := read(begin(t, jobs, "A", home)); !ran {
		t.Errorf("after a job has ended: %v", err)
	}
}

func TestARoomHasOnlySoManyRequestsAtOnce(t *testing.T) {
	jobs := limits.NewJobs()
	for range 1500 {
		begin(t, jobs, "A", school)
	}
	if _, err := jobs.Begin(t.Context(), limits.Client{Room: "A", Address: home}); !errors.Is(err, limits.ErrBusy) {
		t.Errorf("one more gets %v", err)
	}
	begin(t, jobs, "B", school)
}

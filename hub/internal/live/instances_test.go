package live

import (
	"slices"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

func TestAHelloThatWaitedOnAFrozenInstanceLeavesTheNewerConnectionItsSeat(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		openedOnA := time.Now()
		s.wait(6 * time.Second)
		ada := s.boot("b").join("Ada")
		stale := a.hello(wire.Message{Role: "racer", Name: "Ada", Key: "Ada"}, openedOnA)
		s.settle()
		stale.leave()
		s.settle()
		s.want("what each is told", []any{ada.errors(), stale.errors()}, "[[] [replaced]]")
		s.want("she is connected", a.racer("Ada").Connected, true)
	})
}

func TestARestartRefusesNobodyThoughTheClockWasSetBack(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		a.join("Ada")
		a.stop()
		s.change(func() { s.diedAt["a"] = time.Now() })
		b := s.boot("b")
		s.change(func() { b.log.clockOffset = -time.Hour })
		ada := b.join("Ada")
		s.want("her welcomes and errors", []any{len(ada.got("welcome")), ada.errors()}, "[1 []]")
		s.want("refusals counted", b.metric(`refusals_total{code="replaced"}`), 0)
		b.join("Ada")
		s.want("refusals counted after a second tab", b.metric(`refusals_total{code="replaced"}`), 1)
	})
}

func TestARacerOnAnInstanceThatWasTakenForDeadIsInTheRoundThatItStarts(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		b := s.boot("b")
		a.join("")
		host := b.join("Host")
		b.join("Ada")
		s.change(func() { b.log.down, s.diedAt["b"] = true, time.Now() })
		s.wait(40 * time.Second)
		s.want("she is connected, and reports of the death", []any{a.racer("Ada").Connected, s.timesLogged(room.Silent)}, "[false 1]")
		ada := b.hello(wire.Message{Role: "racer", Key: "Ada"}, time.Now())
		_ = host.say(`{"type":"start"}`)
		s.change(func() { b.log.down, s.diedAt["b"] = false, time.Time{} })
		s.wait(2 * time.Second)
		s.want("errors, and her state", []any{host.errors(), ada.errors(), a.racer("Ada").State}, "[[] [] racing]")
	})
}

func TestADeathIsReportedOnceAndOutlivesAFailover(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		b := s.boot("b")
		b.join("Ada")
		a.join("Host").start()
		s.change(func() { b.log.down, s.diedAt["b"] = true, time.Now() })
		var before roomlog.Checkpoint
		var batches []roomlog.Batch
		s.change(func() { before, batches = s.checkpoint, slices.Clone(s.batches) })
		s.wait(10 * time.Second)
		s.want("reports", s.timesLogged(room.Silent), 1)
		s.want("she is connected", a.racer("Ada").Connected, false)

		s.change(func() { s.checkpoint, s.batches = before, batches })
		s.wait(10 * time.Second)
		s.want("she is connected after a failover", a.racer("Ada").Connected, false)
	})
}

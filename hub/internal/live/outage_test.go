package live

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
)

func TestMovesOutliveTheirRacerForTwoMinutesOfOutage(t *testing.T) {
	for outage, moves := range map[time.Duration]int{115 * time.Second: 4, 125 * time.Second: 0} {
		play(t, embedded, "", func(s *scene, a *instance) {
			host, ada := a.join("Host"), a.join("Ada")
			host.start()
			a.setDown(true)
			_ = ada.fidget(2)
			host.leave()
			ada.leave()
			s.wait(outage)
			a.setDown(false)
			s.wait(10 * time.Second)
			s.want("live rooms", a.metric("rooms"), 0)
			s.want("moves stored", a.racer("Ada").Moves, moves)
		})
	}
}

func TestGuestsAreToldOfALongBreakOnlyAndOfItsEnd(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada := a.join("Ada")
		for _, length := range []time.Duration{1500 * time.Millisecond, 2500 * time.Millisecond} {
			s.want("word of the storage so far", len(ada.got("storage")), 0)
			a.setDown(true)
			_ = ada.say(`{"type":"rename","name":"Ada"}`)
			s.wait(length)
			a.setDown(false)
			s.wait(time.Second)
		}
		told := ada.got("storage")
		s.want("what she is told", []any{len(told), told[0].OK, told[1].OK}, []any{2, false, true})
	})
}

func TestARacerWhoseBoardAnOutageHeldUpIsCreditedWithIt(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		b := s.boot("b")
		host, ada := a.join("Host"), b.join("Ada")
		_ = host.say(`{"type":"start","seed":"a"}`)
		s.wait(500 * time.Millisecond)
		b.setDown(true)
		s.wait(10 * time.Second)
		b.setDown(false)
		s.wait(3 * time.Second)
		ada.solve(3000)
		s.settle()
		result := host.last("over").Results[0]
		s.want("her time, and the mark", []any{result.Ms, result.Outage}, []any{3000, true})
	})
}

func TestAQuietRoomFindsWhatItDidNotHear(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		b := s.boot("b")
		spectator := b.join("")
		s.change(func() { b.log.deaf = true })
		a.join("Ada")
		s.wait(2 * time.Second)
		s.want("who has come", spectator.last("racers").Racers[0].Name, "Ada")
		a.join("Bob")
		s.want("a query looks at once", b.racer("Bob").Connected, true)
		a.join("Cy")
		s.want("and so does a newcomer", b.join("").last("welcome").Room.RacerCount, 3)
	})
}

func TestOpeningTakesNoLongerWithMoreRoundsAndTheRoomStillComesBackWhole(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		host, _ := a.join("Host"), a.join("Ada")
		for range 40 {
			host.start()
			_ = host.say(`{"type":"end"}`)
			s.settle()
		}
		a.stop()
		b := s.boot("b")
		s.change(func() { b.log.delay = 10 * time.Millisecond })
		began := time.Now()
		watcher := b.hello(wire.Message{Role: "spectator"}, began)
		s.want("the time to open", time.Since(began), 10*time.Millisecond)

		s.wait(time.Second)
		b.setDown(true)
		page, _, err := watcher.room.Records(s.Context(), 1, 40)
		s.want("rounds that can be read without the log", []any{len(page), err}, []any{40, nil})
		s.change(func() { b.log.down, s.exists, s.records = false, false, nil })
		s.wait(2500 * time.Millisecond)
		s.change(func() { s.want("rounds that are back", len(s.records), 40) })
	})
}

func TestAGuestWhomARebuiltRoomDoesNotKnowJoinsAgain(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		before, ada := s.checkpoint, a.join("Ada")
		// Another history wins, which is heavier and has no trace of her, though it has her instance's batch.
		s.change(func() {
			var batch struct{ W string }
			s.must(json.Unmarshal(s.batches[0].Data, &batch))
			state := strings.Replace(string(before.State), `"writers":{}`, `"writers":{"`+batch.W+`":{"n":1,"at":1}}`, 1)
			s.checkpoint, s.batches = roomlog.Checkpoint{Position: roomlog.Position{Seq: 9}, Weight: 9, State: []byte(state)}, nil
		})
		s.wait(3 * time.Second)
		s.want("her welcomes, and her seat", []any{len(ada.got("welcome")), a.racer("Ada").Connected}, []any{2, true})
	})
}

func TestTheClockAfterAFirstFinishStartsWhenTheLogIsBack(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		host, ada, bob := a.join("Host"), a.join("Ada"), a.join("Bob")
		a.join("Cy")
		_ = host.say(`{"type":"settings","settings":{"finishSeconds":5}}`)
		host.start()
		s.wait(time.Second)
		a.setDown(true)
		ada.solve(-1)
		s.wait(15 * time.Second)
		bob.solve(-1)
		a.setDown(false)
		s.wait(time.Second)
		snapshot, _ := a.snapshot()
		s.want("Bob, and the whole seconds left", []any{a.racer("Bob").State, snapshot.LeftMs / 1000}, "[solved 4]")
	})
}

package live

import (
	"fmt"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// flood sends one frame again and again, which is legal, and costs the rules nothing.
func flood(v *visitor, bytes int) {
	for range bytes >> 10 {
		v.moves = 0
		_ = v.fidget(500)
	}
}

func TestWhatAGuestSendsInAnOutageIsBoundedAndAskedForAgain(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada, bob := a.join("Ada"), a.join("Bob")
		a.join("Host").start()
		a.setDown(true)
		_ = bob.fidget(1)
		s.settle()
		flood(ada, 3<<20)
		s.want("a rename past the bound", ada.say(`{"type":"rename","name":"Eve"}`), errInboxFull)
		for range 3000 { // a minute of fast play
			_ = bob.fidget(1)
		}
		a.setDown(false)
		s.wait(time.Second)
		if held := s.timesLogged(room.Move) - 3001; held < 800 || held > 1100 {
			t.Errorf("the room held %d of Ada's frames", held)
		}
		s.want("Ada's and Bob's welcomes", []int{len(ada.got("welcome")), len(bob.got("welcome"))}, []int{2, 1})
		s.want("Bob's moves", a.racer("Bob").Moves, 6002)
		ada.moves = 1000
		_ = ada.fidget(1)
		s.settle()
		s.want("Ada's moves afterwards", a.racer("Ada").Moves, 1002)
	})
}

func TestWhatAllGuestsSendInAnOutageIsBoundedToo(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		var racers []*visitor
		for n := range 60 {
			racers = append(racers, a.join(fmt.Sprint("Racer ", n)))
		}
		a.setDown(true)
		_ = racers[0].fidget(1)
		s.settle()
		for _, v := range racers {
			flood(v, 900<<10)
		}
		_, closed := a.join("Late").state()
		s.want("the close code of one more racer", closed, websocket.StatusTryAgainLater)
	})
}

func TestWhatABusyRoomHearsIsBoundedAndReadFromTheLogInstead(t *testing.T) {
	in := inbox{wake: make(chan struct{}, 1)}
	for seq := range uint64(100) {
		in.hear(roomlog.Batch{Position: roomlog.Position{Seq: seq + 1}, Data: make([]byte, 100<<10)})
	}
	heard := in.take(true).heard
	if len(heard) > 41 || heard[0].Seq != 0 || heard[len(heard)-1].Seq != 100 {
		t.Errorf("the inbox holds %d batches, from %d to %d", len(heard), heard[0].Seq, heard[len(heard)-1].Seq)
	}
}

func TestAHostsConnectionsShareOneRateAndViewersGetTheOutcomeOnce(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		hosts, spectator := []*visitor{a.join("Host"), a.join("Host"), a.join("Host")}, a.join("")
		s.wait(time.Minute)
		_ = hosts[0].say(`{"type":"settings","settings":{}}`) // so that the room is busy
		s.wait(0)
		taken := 0
		for n := range 270 {
			if hosts[n%3].say(`{"type":"settings","settings":{"limitSeconds":%d}}`, n+1) == nil {
				taken++
			}
		}
		s.settle()
		s.want("changes taken", taken, 199)
		s.want("room events, and the last one's limit", []int{len(spectator.got("room")), spectator.last("room").Room.Settings.LimitSeconds}, []int{2, 199})
	})
}

func TestASpectatorPastTheLimitIsTurnedAwayUntilOneLeaves(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		first, _, _, fourth := a.join(""), a.join(""), a.join(""), a.join("")
		_, closed := fourth.state()
		s.want("the fourth", []any{fourth.errors(), closed, len(fourth.got("welcome"))}, []any{[]string{"too_many"}, websocket.StatusCode(wire.CloseFinal), 0})
		first.leave()
		fourth.leave()
		s.want("the next one's welcomes", len(a.join("").got("welcome")), 1)
	})
}

func TestNoRoundBeginsInAFullStoreAndTheOneInProgressEndsWithinBounds(t *testing.T) {
	play(t, embedded, `,"plan":[{},{}],"pauseSeconds":5`, func(s *scene, a *instance) {
		host, ada, bob := a.join("Host"), a.join("Ada"), a.join("Bob")
		host.start()
		s.change(func() { s.usage = 1 })
		s.want("a long run in a full store", bob.fidget(1500) == nil, true)
		s.change(func() { s.usage = 1.1 })
		s.want("more of it in an overfull one", bob.fidget(1) == nil, false)
		ada.solve(-1)
		_ = bob.say(`{"type":"giveUp","round":1}`)
		s.change(func() { s.usage = 1 })
		s.wait(time.Minute)
		host.start()
		s.want("Ada solved it", host.last("over").Results[0].Solved, true)
		s.want("countdowns, and what the host is told", []any{len(host.got("countdown")), host.errors()}, []any{1, []string{"over_limit"}})
	})
}

package live

import (
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/sliderace/sliderace/room"
)

func TestASlowConnectionIsAllowedItsRoundTrip(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		host, near, far := a.join("Host"), a.join("Near"), a.join("Far")
		far.rtt.Store(300)
		host.start()
		s.want("round trips taken, on joining and in the countdown", far.measured.Load(), 2)
		s.wait(10 * time.Second)
		near.solve(1)
		far.solve(1)
		s.settle()
		s.want("the times", []int{a.racer("Near").Ms, a.racer("Far").Ms}, []int{9900, 9600})
	})
}

func TestOnlyMovesLeaveBeforeTheyAreDurable(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada, bob := a.join("Ada"), a.join("Bob")
		a.join("Host").start()
		s.change(func() { a.log.unsynced = true })
		_ = ada.fidget(1)
		s.settle()
		s.want("moves seen", bob.movesSeen(), 2)

		ada.solve(-1)
		s.wait(time.Minute)
		_, err := a.snapshot()
		s.want("finishes seen, and whether the room can be read", []any{len(bob.got("finish")), err == nil}, []any{0, false})
		s.change(func() { a.log.unsynced = false })
		s.wait(time.Second)
		s.want("finishes seen at last", len(bob.got("finish")), 1)
	})
}

func TestUnderOverloadSpectatorsGetFewerFramesAndEveryMove(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada, spectator := a.join("Ada"), a.join("")
		a.join("Host").start()
		ada.sendTime.Store(int64(90 * time.Millisecond))
		for range 1000 {
			_ = ada.fidget(1)
			time.Sleep(20 * time.Millisecond)
		}
		s.wait(5 * time.Second)
		racing, _ := ada.state()
		if watching, _ := spectator.state(); watching > racing/2 {
			t.Errorf("the racer got %d frames, and the spectator %d", racing, watching)
		}
		s.want("moves seen", spectator.movesSeen(), 2000)
	})
}

func TestALoneMoveLeavesAtOnceAndABusyRoomSendsAFrameATick(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada := a.join("Ada")
		a.join("Host").start()
		s.wait(3 * time.Second)
		_ = ada.fidget(1)
		s.wait(0)
		before, _ := ada.state()
		s.want("moves seen at once", ada.movesSeen(), 2)
		for range 1000 {
			_ = ada.fidget(1)
			time.Sleep(time.Millisecond)
		}
		s.wait(tick)
		if after, _ := ada.state(); after-before < 19 || after-before > 22 || ada.movesSeen() != 2002 {
			t.Errorf("a busy second made %d frames, with %d moves", after-before, ada.movesSeen())
		}
	})
}

func TestManyFramesOutOfStepGetOneSnapshotATick(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada := a.join("Ada")
		a.join("Host").start()
		for tick := 1; tick <= 2; tick++ {
			_ = ada.fidget(1) // so that the room is busy
			s.wait(0)
			for range 5 {
				_ = ada.say(`{"type":"move","round":1,"n":99,"moves":"L"}`)
			}
			s.settle()
			s.want("errors and welcomes", []int{len(ada.errors()), len(ada.got("welcome"))}, []int{5 * tick, 1 + tick})
		}
	})
}

func TestABotGetsOneScriptAndRacesToItsEnd(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		host := a.join("Host")
		_ = host.say(`{"type":"addBot","level":"expert"}`)
		host.start()
		s.wait(2 * time.Minute)
		s.want("it solved, and its scripts", []any{host.last("over").Results[0].Solved, s.timesLogged(room.Script)}, []any{true, 1})
	})
}

func TestARoomStaysLiveForAReloadAndNoLonger(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		a.join("Ada").leave()
		s.wait(2900 * time.Millisecond)
		s.want("live rooms", a.metric("rooms"), 1)
		s.wait(200 * time.Millisecond)
		s.want("live rooms later", a.metric("rooms"), 0)
	})
}

func TestAQuietRoomWithAGuestIsKeptFromExpiring(t *testing.T) {
	play(t, embedded, `,"kind":"classroom"`, func(s *scene, a *instance) {
		a.join("")
		s.wait(61 * time.Minute)
		s.want("entries in the hour that the room is kept", s.timesLogged(room.TimePassed), 4)
	})
}

func TestADrainStoresTheLastMovesAndExcusesItsRacers(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		ada := a.join("Ada")
		a.join("Host").start()
		a.setDown(true)
		_ = ada.fidget(1)
		s.settle()
		_ = ada.fidget(1)
		time.AfterFunc(time.Second, func() { a.setDown(false) })
		a.stop()
		_, closed := ada.state()
		s.want("the close code", closed, websocket.StatusServiceRestart)
		s.want("reports of its end", s.timesLogged(room.Silent), 1)
		s.want("moves stored", s.boot("b").racer("Ada").Moves, 4)
	})
}

func TestABoardIsHandedOverForParAtGoAndNoSooner(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		a.join("Ada")
		_ = a.join("Host").say(`{"type":"start","seed":"a"}`)
		for _, want := range []string{"[]", "[4 7 2/5 1 3/8 0 6]"} {
			s.wait(600 * time.Millisecond)
			s.change(func() { s.want("the boards", s.boards, want) })
		}
	})
}

func TestARacerWhoseConnectionEndsIsNoLongerConnected(t *testing.T) {
	play(t, embedded, "", func(s *scene, a *instance) {
		a.join("Host")
		ada := a.join("Ada")
		s.want("she is connected", a.racer("Ada").Connected, true)
		ada.leave()
		s.settle()
		s.want("she is connected after hanging up", a.racer("Ada").Connected, false)
	})
}

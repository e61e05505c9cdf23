package faults

import (
	"testing"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/room"
)

// bareSocket opens a WebSocket on one instance, and says nothing yet.
func (r *race) bareSocket(on int) *hubtest.Conn {
	return (&hubtest.Site{T: r.t, URL: r.instances[on].url}).Dial(r.Code)
}

func TestAHelloThatWaitsOnAFrozenInstanceDoesNotTakeTheSeatBack(t *testing.T) {
	t.Parallel()
	_, instances := onRedis(t, 2)
	r := newRace(t, instances, nil)
	const hello = `{"type":"hello","role":"racer","name":"Ada","key":"hers"}`
	first := r.bareSocket(0)
	instances[0].freeze()
	first.Say(hello)
	r.join("", 1) // which takes a moment, as giving up does
	second := r.bareSocket(1)
	second.Say(hello)
	second.Await("welcome")
	instances[0].thaw()
	if code := first.Await("error").Code; code != "replaced" {
		t.Errorf("the older connection is told %s", code)
	}
	second.Say(`{"type":"rename","name":"Still Ada"}`)
	second.AwaitThat("racers", func(e client.Event) bool { return e.Racers[0].Name == "Still Ada" && e.Racers[0].Connected })
}

func TestARacerWhoseHelloWaitsWithTheStartOnAFrozenInstanceIsInTheRound(t *testing.T) {
	t.Parallel()
	_, instances := onRedis(t, 2)
	r := newRace(t, instances, nil)
	site := &hubtest.Site{T: t, URL: instances[1].url}
	host, token := site.Host(r.CreatedRoom), site.Racer(r.Code, "Ada").Welcome.Token
	bob, ada := r.join("Bob", 0), r.bareSocket(1)
	instances[1].freeze()
	ada.Say(`{"type":"hello","role":"racer","token":%q}`, token)
	host.Say(`{"type":"start"}`)
	bob.await("Ada away", func(s room.Snapshot) bool { return !s.Racers[0].Connected })
	instances[1].thaw()
	bob.await("Ada in the round", func(s room.Snapshot) bool { return s.Phase == room.Racing && s.Racers[0].State == room.StillRacing })
}

func TestAnInstanceThatHasJustOpenedARoomPutsBackAllItsRounds(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 1)
	r := seatedRace(t, instances, nil)
	for range 3 {
		r.start()
		r.finish()
	}
	instances[0].stop()
	instances[0].start()
	r.start() // by now the old rounds have been copied
	server.Do("flushall")
	r.finish()
}

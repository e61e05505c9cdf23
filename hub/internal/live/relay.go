package live

import (
	"time"

	"github.com/sliderace/sliderace/hub/internal/replica"
)

// What another instance has logged has had its tick there, and does not wait for another here. The
// instances of a spread room log at the same moment, and each gives the others' batches a little time
// to come, so that one frame carries them all. Any that come later get a frame of their own.
const (
	gatherFor = 4 * time.Millisecond
	maxRelays = 2 // in a tick
)

// gather applies the batches that come in the next moment.
func (r *Room) gather() error {
	time.Sleep(gatherFor)
	if err := r.hearOthers(r.inbox.takeHeard()); err != nil {
		return err
	}
	return r.store(mail{})
}

// relayUntil passes other instances' batches on while the room waits for a tick's end. It may return
// sooner, and its error is fatal.
func (r *Room) relayUntil(end time.Time, timer *time.Timer) error {
	for range maxRelays {
		left := time.Until(end) - gatherFor
		if left <= 0 || !r.cadence.isSpread(time.Now()) || r.contact.isBroken() {
			break
		}
		timer.Reset(left)
		select {
		case <-timer.C:
			return nil
		case <-r.inbox.heard:
		}
		if err := r.gather(); replica.Fatal(err) {
			return err
		}
		r.sendFrames(mail{})
	}
	return nil
}

package client

import (
	"time"

	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// own is the racer's moves in one run. They are kept even once confirmed, since a server that
// crashes may lose its last second of them.
type own struct {
	round int
	run   int // of the racer's runs in an open round
	seed  string
	goAt  time.Time
	rush  [][]int

	// letters lead from base, which follows the first moves, to now.
	first     int
	base, now position
	letters   []byte
	at        []float64

	gaveUp, giveUpSent bool
	sent, confirmed    int // counts of the round's moves
}

func (o *own) play(letters string) error {
	now, err := o.now.after(letters, o.rush)
	if err != nil {
		return err
	}
	o.now, o.letters = now, append(o.letters, letters...)
	at := float64(time.Since(o.goAt).Milliseconds())
	for range letters {
		o.at = append(o.at, at)
	}
	return nil
}

// resume takes the server's count and board. If they are not on our own way, we take the server's.
func (o *own) resume(moves int, theirs position) {
	o.sent, o.confirmed = moves, moves
	if n := moves - o.first; n >= 0 && n <= len(o.letters) && !o.base.isHidden() {
		if ours, err := o.base.after(string(o.letters[:n]), o.rush); err == nil && ours == theirs {
			return
		}
	}
	o.first, o.base, o.now, o.letters, o.at = moves, theirs, theirs, nil, nil
}

// unsent takes the next frame of moves, then any giving up, and then nil.
func (o *own) unsent() *wire.Message {
	n := max(o.sent, o.first)
	from := n - o.first
	to := min(len(o.letters), from+wire.MaxFrameMoves)
	if from >= to && o.gaveUp && !o.giveUpSent {
		o.giveUpSent = true
		return &wire.Message{Type: string(room.GiveUp), Round: o.round}
	}
	if from >= to {
		return nil
	}
	o.sent = o.first + to
	return &wire.Message{
		Type: string(room.Move), Round: o.round, N: &n, Moves: string(o.letters[from:to]), At: o.at[from:to:to],
	}
}

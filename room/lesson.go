package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A class is one room with many lessons. Its rounds are numbered on through all of them.

const maxCorrections = 5000 // of each kind

// earlier is what a seat has from the lessons before this one.
type earlier struct {
	Played          bool
	Points, SavedMs int
}

// A swap says that two seats have exchanged what they did in the first Rounds.
type swap struct{ A, B, Rounds int }

func (r *Room) lesson() int { return len(r.lessonStarts) + 1 }

func (r *Room) roundsBefore() int {
	if len(r.lessonStarts) == 0 {
		return 0
	}
	return r.lessonStarts[len(r.lessonStarts)-1]
}

// LessonStarts has, for each lesson, how many rounds came before it.
func (r *Room) LessonStarts() []int { return append([]int{0}, r.lessonStarts...) }

// playedAt is when this lesson was last in use, as far as its racers show it.
func (r *Room) playedAt() (at int64) {
	if r.race != nil {
		return r.race.GoAt
	}
	for _, s := range r.seats {
		at = max(at, s.Link.JoinedAt)
	}
	return at
}

func (r *Room) newLesson(e *Entry) *Error {
	switch refusal := r.checkNoRoundIsOn(); {
	case e.Lesson != 0 && e.Lesson <= r.lesson():
		return nil
	case refusal != nil:
		return refusal
	case r.round > r.roundsBefore():
		r.lessonStarts = append(r.lessonStarts, r.round)
	}
	r.bench = slices.DeleteFunc(r.bench, r.hasLeftForGood)
	for s := range r.everySeat {
		s.Earlier = earlier{s.hasResults(), s.termPoints(), s.Earlier.SavedMs + s.SavedMs}
		s.Played, s.Points, s.SavedMs, s.Standing, s.Run, s.Removed = false, 0, 0, 0, nil, false
	}
	r.phase, r.race, r.last, r.nextAt, r.planRounds = Lobby, nil, nil, 0, nil
	r.earlierMs, r.countedMs, r.settings.Locked = r.earlierMs+r.countedMs, 0, false
	r.resetMatch()
	for _, s := range slices.Clone(r.seats) {
		if s.Level == "" && !r.isHost(s.Link.Conn) {
			r.letGo(s, refuse(errcode.Left, "refusal.newLesson"))
		}
	}
	r.announce(RacersChanged)
	return nil
}

// Owners returns a function from a racer's id in a round's record to the id of the seat that has that
// result now. The two differ after the host has said which pupil a racer really is. It keeps to the room
// as it is at this call, and any goroutine may use it.
func (r *Room) Owners() func(round, racer int) int {
	swaps := slices.Clone(r.swaps)
	return func(round, racer int) int {
		for _, s := range swaps {
			switch {
			case round > s.Rounds:
			case racer == s.A:
				racer = s.B
			case racer == s.B:
				racer = s.A
			}
		}
		return racer
	}
}

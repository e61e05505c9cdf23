package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// A seat that has results outlives its racer's stay. Between lessons, and while its pupil is removed,
// it waits on the bench, where only its name, its card or its portal's word can find it.

// everySeat gives those in the room, and then those on the bench.
func (r *Room) everySeat(yield func(*seat) bool) {
	for _, seats := range [][]*seat{r.seats, r.bench} {
		for _, s := range seats {
			if !yield(s) {
				return
			}
		}
	}
}

func (r *Room) findSeat(fits func(*seat) bool) *seat {
	for s := range r.everySeat {
		if fits(s) {
			return s
		}
	}
	return nil
}

func (r *Room) seatWithID(id int) *seat {
	if s := r.byID[id]; s != nil {
		return s
	}
	return r.findSeat(func(s *seat) bool { return s.ID == id })
}

func (r *Room) seatCalled(key string) *seat {
	if s := r.byName[key]; s != nil || len(r.bench) == 0 {
		return s
	}
	return r.findSeat(func(s *seat) bool { return s.NameKey == key })
}

func (r *Room) isBenched(s *seat) bool { return r.byID[s.ID] != s }

// isPupil holds where a seat belongs to a person, and not to the device that made it.
func (r *Room) isPupil(s *seat) bool {
	return !s.Bot && (r.settings.isClassroom() || r.listed[s.NameKey] != nil || s.Person != "")
}

func (s *seat) hasResults() bool { return s.Played || s.Earlier.Played }

// putAside follows dropSeat, and keeps a seat that has results. While a round is open it keeps its run
// too, so that coming back neither loses that nor gives another.
func (r *Room) putAside(s *seat) {
	r.withdraw(s)
	if !r.openRoundIsOn() {
		s.Run = nil
	} else if s.isRacing() {
		s.Run.stop()
	}
	if s.Run == nil && !s.hasResults() {
		return
	}
	s.Token, s.Link, s.HandOverUntil, s.Standing, s.Left, s.Free = "", link{}, 0, 0, false, false
	if len(r.bench) >= maxSeats {
		// The seat that has waited longest makes room, and a listed pupil's only if all are listed.
		oldest := max(0, slices.IndexFunc(r.bench, func(s *seat) bool { return r.listed[s.NameKey] == nil }))
		r.bench = slices.Delete(r.bench, oldest, oldest+1)
	}
	r.bench = append(r.bench, s)
}

func (r *Room) takeOffBench(s *seat) {
	r.bench = slices.DeleteFunc(r.bench, func(other *seat) bool { return other == s })
}

// letGo takes a seat from its device for good.
func (r *Room) letGo(s *seat, why *Error) {
	r.turnAway(s, why)
	r.retire(s)
	r.withdraw(s)
	if s.Free, s.Left = true, true; s.hasHistory() {
		r.announceSeat(s)
		return
	}
	r.dropSeat(s, why)
	r.putAside(s)
}

// retire keeps the seat's token only to tell its device that it has been let go.
func (r *Room) retire(s *seat) {
	if s.Token != "" && !slices.Contains(r.retired, s.Token) {
		r.retired = append(r.retired, s.Token)
		r.retired = r.retired[max(0, len(r.retired)-maxSeats):]
	}
	delete(r.byToken, s.Token)
	s.Token = ""
}

func deviceLetGo() *Error { return refuse(errcode.Left, "refusal.letGo") }

// hasLeftForGood holds for a visitor whom the host removed, as against a pupil.
func (r *Room) hasLeftForGood(s *seat) bool {
	return s.Removed && !s.Earlier.Played && r.listed[s.NameKey] == nil
}

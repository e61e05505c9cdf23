package room

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// stored points at all that a checkpoint holds. Its field names, and those of the types within, are
// a stored format.
func (r *Room) stored() any {
	return &struct {
		Code        *string
		Settings    *Settings
		Seeds       *seeds
		Roster      *[]string
		LastAt      *int64
		Seats       *[]*seat
		LastID      *int
		Former      *[]formerSeat
		Presence    *presence
		Phase       *Phase
		Round       *int
		Race        **race
		Last        **Record
		NextAt      *int64
		PlanDone    *int
		Voided      *[]int
		CountedMs   *int
		StoredMoves *int
	}{
		&r.code, &r.settings, &r.seeds, &r.roster, &r.lastAt, &r.seats, &r.lastID, &r.former,
		&r.presence, &r.phase, &r.round, &r.race, &r.last, &r.nextAt, &r.planDone, &r.voided,
		&r.countedMs, &r.storedMoves,
	}
}

// MarshalJSON returns the room's whole state, secrets included, for a checkpoint.
func (r *Room) MarshalJSON() ([]byte, error) {
	return json.Marshal(r.stored())
}

// UnmarshalJSON loads what MarshalJSON returned.
func (r *Room) UnmarshalJSON(data []byte) error {
	var loaded Room
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // or renaming a field would silently lose what is stored in it
	if err := decoder.Decode(loaded.stored()); err != nil {
		return err
	}
	if err := loaded.checkWhole(); err != nil {
		return fmt.Errorf("the room's state is damaged: %w", err)
	}
	*r = loaded
	r.index()
	return nil
}

// checkWhole finds the damage that the rules would otherwise trip over.
func (r *Room) checkWhole() error {
	if refusal := r.settings.check(); refusal != nil {
		return refusal
	}
	if (r.phase != Lobby) != (r.race != nil) || r.phase == Results && r.last == nil || r.planDone < 0 {
		return fmt.Errorf("phase %q does not fit its round", r.phase)
	}
	for i, s := range r.seats {
		if s == nil || s.Run != nil && (r.race == nil || !s.Run.isWhole()) {
			return fmt.Errorf("seat %d is not whole", i+1)
		}
	}
	return nil
}

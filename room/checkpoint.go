package room

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/sliderace/sliderace/internal/stored"
)

// MarshalJSON returns the room's whole state, secrets included, for a checkpoint.
func (r *Room) MarshalJSON() ([]byte, error) { return json.Marshal(r.store()) }

// UnmarshalJSON loads what MarshalJSON returned, in this release or an earlier one.
func (r *Room) UnmarshalJSON(data []byte) error {
	var form stored.RoomV2
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields() // or a later release's would be silently lost
	if err := decoder.Decode(&form); err != nil {
		return err
	}
	fillIn(&form)
	loaded := loadRoom(form)
	if err := loaded.checkWhole(); err != nil {
		return fmt.Errorf("the room's state is damaged: %w", err)
	}
	*r = loaded
	r.index()
	return nil
}

// fillIn works out what version 1 did not store.
func fillIn(form *stored.RoomV2) {
	if form.PlanRounds == nil && form.PlanDone > 0 {
		form.PlanRounds = slices.Repeat([]int{unknownRound}, min(form.PlanDone, maxPlanRounds))
	}
	for _, name := range form.Roster {
		form.LastPupil++
		form.Class = append(form.Class, stored.PupilV2{ID: form.LastPupil, Name: name, NameKey: NameKey(name)})
	}
	for i := range form.Seats {
		if s := &form.Seats[i]; s.NameKey == "" {
			s.NameKey = NameKey(s.Name)
		}
	}
}

// checkWhole finds the damage that the rules would otherwise trip over.
func (r *Room) checkWhole() error {
	if refusal := r.settings.check(); refusal != nil {
		return refusal
	}
	if (r.phase != Lobby) != (r.race != nil) || r.phase == Results && r.last == nil || len(r.planRounds) > len(r.settings.Plan) {
		return fmt.Errorf("phase %q does not fit its round", r.phase)
	}
	if r.race != nil && !r.race.isWhole() || r.before != nil && !r.before.isWhole() {
		return errors.New("a round is not whole")
	}
	if !r.match.isWhole() || r.race != nil && r.race.MatchBefore != nil && !r.race.MatchBefore.isWhole() {
		return errors.New("the match is not whole")
	}
	if slices.ContainsFunc(r.bench, func(s *seat) bool { return s.ID == 0 || s.Run != nil && (!r.openRoundIsOn() || !s.Run.isWhole(r.race)) }) {
		return errors.New("a seat on the bench is not whole")
	}
	if i := slices.IndexFunc(r.seats, func(s *seat) bool {
		return s.ID == 0 || !isTeam(s.Team) || s.Run != nil && (r.race == nil || !s.Run.isWhole(r.race))
	}); i >= 0 {
		return fmt.Errorf("seat %d is not whole", i+1)
	}
	return nil
}

// MarshalBinary returns the record as it is stored, which may differ from the JSON that the API gives.
func (rec *Record) MarshalBinary() ([]byte, error) { return json.Marshal(storeRecord(rec)) }

// UnmarshalBinary loads what MarshalBinary returned, in this release or an earlier one.
func (rec *Record) UnmarshalBinary(data []byte) error {
	var form stored.RecordV2
	if err := json.Unmarshal(data, &form); err != nil {
		return err
	}
	if form.Version < 1 || form.Version > stored.Version {
		return fmt.Errorf("the record's format is %d, and this release reads 1 to %d", form.Version, stored.Version)
	}
	*rec = *loadRecord(&form)
	return nil
}

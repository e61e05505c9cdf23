package replica

import (
	"encoding/json"
	"fmt"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// This file converts between what a replica works with and the stored forms.

func encode(form any) []byte { return mustEncode(json.Marshal(form)) }

func mustEncode(data []byte, err error) []byte {
	if err != nil {
		panic(fmt.Sprintf("replica: cannot encode: %v", err)) // the stored forms always do
	}
	return data
}

// check says why data that claims the given version cannot be used, where decoding it gave err.
func check(data []byte, version int, err error) error {
	if err != nil {
		// A newer format may not fit our types at all. A record spells its version out.
		var head struct{ V, Version int }
		_ = json.Unmarshal(data, &head) // which leaves no version in what is not JSON
		version = max(head.V, head.Version)
	}
	switch {
	case version > stored.Version:
		return fmt.Errorf("the room is %w: its format is %d, ours is %d", roomlog.ErrNewer, version, stored.Version)
	case err != nil:
		return fmt.Errorf("the room is %w: %w", roomlog.ErrDamaged, err)
	case version < 1:
		return fmt.Errorf("the room is %w: it has no format version", roomlog.ErrDamaged)
	}
	return nil
}

// DecodeRecord reads a finished round as the log holds it.
func DecodeRecord(data []byte) (*room.Record, error) {
	record := new(room.Record)
	if err := record.UnmarshalBinary(data); err != nil {
		return nil, check(data, 0, err)
	}
	return record, nil
}

func encodeState(s state) []byte {
	form := stored.CheckpointV1{
		Version: stored.Version, Secrets: stored.SecretsV1(s.Secrets), Room: mustEncode(s.Room.MarshalJSON()),
		Writers: make(map[string]stored.MarkV1, len(s.Writers)), Closed: s.Closed, LastAt: s.LastAt,
	}
	for writer, m := range s.Writers {
		form.Writers[writer] = stored.MarkV1(m)
	}
	return encode(form)
}

func decodeState(data []byte) (state, error) {
	var form stored.CheckpointV1
	loaded := new(room.Room)
	err := json.Unmarshal(data, &form)
	if err == nil {
		err = loaded.UnmarshalJSON(form.Room)
	}
	s := state{Secrets: Secrets(form.Secrets), Room: loaded, Writers: map[string]mark{}, Closed: form.Closed, LastAt: form.LastAt}
	for writer, m := range form.Writers {
		s.Writers[writer] = mark(m)
	}
	return s, check(data, form.Version, err)
}

func encodeBatch(b *batch) []byte {
	if data := encodeMoves(b); data != nil {
		return data
	}
	return encodeAnyBatch(b)
}

func encodeAnyBatch(b *batch) []byte {
	return encode(stored.BatchV2{Version: stored.Version, Writer: b.Writer, N: b.N, Entries: stored.Each(b.Entries, storeEntry)})
}

func decodeBatch(data []byte) (*batch, error) {
	var form stored.BatchV2
	err := json.Unmarshal(data, &form)
	b := &batch{Writer: form.Writer, N: form.N, Entries: make([]room.Entry, len(form.Entries)), data: data}
	for i := 0; i < len(form.Entries) && err == nil; i++ {
		b.Entries[i], err = loadEntry(form.Entries[i])
	}
	return b, check(data, form.Version, err)
}

func storeEntry(e room.Entry) stored.EntryV2 {
	form := stored.EntryV2{
		Kind: string(e.Kind), At: e.At, Conn: e.Conn, Round: e.Round, N: e.N, Letters: e.Letters, Times: e.Times, RTT: e.RTT,
	}
	d := e.Details
	if d == nil {
		return form
	}
	form.Details = &stored.DetailsV2{
		Instance: d.Instance, Hello: stored.HelloV2(d.Hello), Racer: d.Racer, Name: d.Name, Level: d.Level,
		Seed: d.Seed, Chance: d.Chance, Seconds: d.Seconds, Settings: d.Settings, Roster: d.Roster,
		Since: d.Since, Until: d.Until, StoreFull: d.StoreFull, Pupil: d.Pupil, Lesson: d.Lesson, Persons: d.Persons,
		Rules: d.Rules, NameKey: d.NameKey, NameTooLong: d.NameTooLong, RosterKeys: d.RosterKeys, Reaction: d.Reaction,
		UnknownLanguage: d.UnknownLanguage, Suggested: d.Suggested, SuggestedKeys: d.SuggestedKeys,
	}
	if d.Record != nil {
		form.Details.Record = mustEncode(d.Record.MarshalBinary())
	}
	return form
}

func loadEntry(f stored.EntryV2) (room.Entry, error) {
	e := room.Entry{
		Kind: room.Kind(f.Kind), At: f.At, Conn: f.Conn, Round: f.Round, N: f.N, Letters: f.Letters, Times: f.Times, RTT: f.RTT,
	}
	d := f.Details
	if d == nil {
		return e, nil
	}
	e.Details = &room.Details{
		Instance: d.Instance, Hello: room.Hello(d.Hello), Racer: d.Racer, Name: d.Name, Level: d.Level,
		Seed: d.Seed, Chance: d.Chance, Seconds: d.Seconds, Settings: d.Settings, Roster: d.Roster,
		Since: d.Since, Until: d.Until, StoreFull: d.StoreFull, Pupil: d.Pupil, Lesson: d.Lesson, Persons: d.Persons,
		Rules: d.Rules, NameKey: d.NameKey, NameTooLong: d.NameTooLong, RosterKeys: d.RosterKeys, Reaction: d.Reaction,
		UnknownLanguage: d.UnknownLanguage, Suggested: d.Suggested, SuggestedKeys: d.SuggestedKeys,
	}
	if d.Record == nil {
		return e, nil
	}
	e.Record = new(room.Record)
	return e, e.Record.UnmarshalBinary(d.Record)
}

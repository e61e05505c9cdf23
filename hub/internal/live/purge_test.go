package live

import (
	"bytes"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/sliderace/sliderace/room"
)

// holds reports whether a name is in anything that the log has.
func (s *scene) holds(name string) (found bool) {
	s.change(func() {
		parts := slices.AppendSeq([][]byte{s.checkpoint.State}, maps.Values(s.records))
		for _, batch := range s.batches {
			parts = append(parts, batch.Data)
		}
		found = bytes.Contains(bytes.Join(parts, nil), []byte(name))
	})
	return found
}

// raceToErase plays one round with Bob on a, and Lovelace, who is racer 1, on b.
func raceToErase(s *scene, a, b *instance) (host, lovelace *visitor) {
	lovelace, bob := b.join("Lovelace"), a.join("Bob")
	host = a.join("Host")
	host.start()
	lovelace.solve(-1)
	bob.solve(-1)
	s.wait(5 * time.Second)
	s.want("rounds stored", len(s.records), 1)
	return host, lovelace
}

func TestAnErasedRacerWhoseInstanceMissedItDoesNotJoinAgain(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		b := s.boot("b")
		host, lovelace := raceToErase(s, a, b)
		b.setDown(true)
		_ = host.say(`{"type":"erase","racer":1}`)
		s.wait(10 * time.Second)
		b.setDown(false)
		s.wait(10 * time.Second)
		s.want("her errors, and whether the log has her", []any{lovelace.errors(), s.holds("Lovelace")}, "[[removed] false]")
	})
}

func TestAnotherInstanceFinishesAnErasureAndRedoesWhatAFailoverLoses(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		host, _ := raceToErase(s, a, a)
		_ = host.say(`{"type":"erase","racer":1}`)
		s.settle()
		s.change(func() { a.log.down, s.diedAt["a"] = true, time.Now() })
		s.want("the log has her when a dies", s.holds("Lovelace"), true)
		records, batches, unpurged := maps.Clone(s.records), slices.Clone(s.batches), s.unpurged

		s.boot("b")
		for scrubs := 1; scrubs <= 2; scrubs++ {
			s.wait(time.Minute)
			s.want("the log has her, and Bob", []bool{s.holds("Lovelace"), s.holds("Bob")}, "[false true]")
			s.want("scrubs, and what is left to purge", []any{s.timesLogged(room.Scrubbed), s.unpurged}, []any{scrubs, 0})
			s.change(func() { s.records, s.batches, s.unpurged = maps.Clone(records), slices.Clone(batches), unpurged })
		}
	})
}

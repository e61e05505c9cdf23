package wire

import (
	"bytes"

	"github.com/sliderace/sliderace/room"
)

// parsePlainMove reads a move that is spelled as our own clients spell it, several times faster than
// encoding/json. Nearly every frame is one. For any other it reports false, and changes nothing.
func (m *Message) parsePlainMove(frame []byte) bool {
	s := scanner{rest: frame}
	s.expect(`{"type":"move","round":`)
	round := s.number()
	s.expect(`,"n":`)
	n := s.number()
	s.expect(`,"moves":"`)
	letters := s.span("UDLR")
	s.expect(`"`)
	var at []float64
	for more := s.skip(`,"at":[`); more; {
		at = append(at, float64(s.number()))
		if more = s.skip(","); !more {
			s.expect("]")
		}
	}
	if s.failed || string(s.rest) != "}" {
		return false
	}
	m.Type, m.Round, m.N, m.Moves, m.At = string(room.Move), round, &n, string(letters), at
	return true
}

type scanner struct {
	rest   []byte
	failed bool
}

func (s *scanner) skip(text string) (found bool) {
	s.rest, found = bytes.CutPrefix(s.rest, []byte(text))
	return found
}

func (s *scanner) expect(text string) { s.failed = !s.skip(text) || s.failed }

func (s *scanner) span(of string) []byte {
	before := s.rest
	s.rest = bytes.TrimLeft(s.rest, of)
	return before[:len(before)-len(s.rest)]
}

// number reads a whole number of up to nine digits.
func (s *scanner) number() (n int) {
	digits := s.span("0123456789")
	s.failed = s.failed || len(digits) == 0 || len(digits) > 9 || len(digits) > 1 && digits[0] == '0'
	for _, digit := range digits {
		n = 10*n + int(digit-'0')
	}
	return n
}

package wire

import (
	"encoding/json"
	"testing"
)

const plainMove = `{"type":"move","round":1,"n":12,"moves":"UL","at":[412,530]}`

// FuzzMessages holds the short cut to the standard decoder's meaning. This holds that it is taken.
func TestTheGoClientsMovesTakeTheShortCut(t *testing.T) {
	frame := Encode(Message{Type: "move", Round: 1, N: new(12), Moves: "UL", At: []float64{412, 530}})
	if string(frame) != plainMove || !new(Message).parsePlainMove(frame) {
		t.Errorf("%s is not read as a plain move", frame)
	}
}

func BenchmarkParseMove(b *testing.B) {
	frame := []byte(plainMove)
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			new(Message).parsePlainMove(frame)
		}
	})
	b.Run("encoding/json", func(b *testing.B) {
		for b.Loop() {
			_ = json.Unmarshal(frame, new(Message))
		}
	})
}

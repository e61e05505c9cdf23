package game

import "testing"

func TestBoardRefusesWhatTheRulesDo(t *testing.T) {
	b := NewBoard()
	for _, step := range []struct {
		n      int
		letter byte
		want   bool
	}{
		{0, 'U', false}, {0, 'L', false}, {0, 'X', false}, {1, 'R', false},
		{0, 'R', true}, {0, 'R', false}, {1, 'D', true}, {2, 'L', true}, {3, 'L', false},
	} {
		if got := b.Move(step.n, step.letter); got != step.want {
			t.Fatalf("move %d %c: got %v", step.n, step.letter, got)
		}
	}
}

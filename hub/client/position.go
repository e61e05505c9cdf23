package client

import "github.com/sliderace/sliderace/puzzle"

// A position is how far a racer has come.
type position struct {
	board  puzzle.Board // the zero Board where it is hidden
	solved int          // of a rush's boards
}

// after goes on to a rush's next board after each solve. Other rounds have no such boards.
func (p position) after(letters string, rush [][]int) (position, error) {
	if rush == nil {
		board, err := p.board.Play(letters)
		return position{board: board}, err
	}
	for i := range len(letters) {
		if !p.board.Move(letters[i]) {
			_, err := p.board.Play(letters[i : i+1])
			return position{}, err
		}
		if p.solved < len(rush) && p.board.IsSolved() {
			if p.solved++; p.solved < len(rush) {
				p.board, _ = puzzle.New(p.board.Size(), rush[p.solved]) // none, if the server is wrong
			}
		}
	}
	return p, nil
}

func (p position) isHidden() bool { return p.board == puzzle.Board{} }

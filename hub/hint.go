package hub

import (
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

// maxBoardText is three times what the biggest board takes.
const maxBoardText = 1000

// getHint serves Learn and solo play. In a room, a hint is a message, so that it is counted.
func (h *Hub) getHint(w *response, r *http.Request) error {
	text := r.URL.Query().Get("board")
	if len(text) > maxBoardText {
		return refusal.New(errcode.BadBoard, "refusal.board.tooLong", "count", maxBoardText)
	}
	board, err := puzzle.Parse(text)
	switch {
	case err != nil:
		return refusal.New(errcode.BadBoard, "refusal.board.malformed", "reason", err.Error())
	case !board.IsSolvable():
		return refusal.New(errcode.BadBoard, "refusal.board.unsolvable")
	case board.IsSolved():
		return refusal.New(errcode.BadBoard, "refusal.board.solved")
	}
	return w.Work(0, func() error {
		writeJSON(w, http.StatusOK, rows.Hint(board))
		return nil
	})
}

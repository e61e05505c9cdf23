package hub

import (
	"encoding/json"
	"net/http"

	"github.com/sliderace/sliderace/hub/internal/live"
	"github.com/sliderace/sliderace/hub/internal/par"
	"github.com/sliderace/sliderace/hub/internal/refusal"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/room"
)

// maxSolutionBytes holds the biggest board, and as many moves as a racer may make in a round.
const maxSolutionBytes = 32 << 10

// getPar takes only a finished round's board, so that the server solves nothing for a racer. Where
// replays are the host's, so is the solution: another class may be about to race the same seed.
func (h *Hub) getPar(w *response, r *http.Request, found *live.Room) error {
	asked, err := askRound(r, found)
	if err != nil {
		return err
	}
	// Every racer asks as a round ends, and its record holds every racer's moves.
	race := asked.latest
	if race == nil {
		record, _, err := readRound(r.Context(), w.Job, found, asked.number)
		if err != nil {
			return err
		}
		race = &room.Race{Width: record.Width, Height: record.Height, Scramble: record.Tiles, Rush: record.Rush}
	}
	board, err := puzzle.New(puzzle.Size{Width: race.Width, Height: race.Height}, race.Scramble)
	if err != nil {
		return err
	}
	answer := par.Answer{State: par.None}
	if !race.Rush {
		answer = h.par.Find(h.clientOf(r, "").Room, board)
	}
	writePar(w, answer, asked.mayReplay)
	return nil
}

// postPar serves solo play. It answers only those who show that they have solved the board.
func (h *Hub) postPar(w *response, r *http.Request) error {
	body, err := w.readBody(r, maxSolutionBytes)
	if err != nil {
		return err
	}
	return w.Work(len(body), func() error {
		board, err := solvedBoard(body)
		if err == nil {
			writePar(w, h.par.FindSolo(h.clientOf(r, "").Address, board), true)
		}
		return err
	})
}

// solvedBoard is the board in a request's body, if the letters beside it solve it.
func solvedBoard(body []byte) (puzzle.Board, error) {
	var shown struct {
		Width, Height int
		Tiles         []int
		Letters       string
	}
	if json.Unmarshal(body, &shown) != nil {
		return puzzle.Board{}, refusal.New(errcode.BadMessage, "refusal.board.parBody")
	}
	board, err := puzzle.New(puzzle.Size{Width: shown.Width, Height: shown.Height}, shown.Tiles)
	if err != nil {
		return board, refusal.New(errcode.BadBoard, "refusal.board.malformed", "reason", err.Error())
	}
	if board.IsSolved() {
		return board, refusal.New(errcode.BadBoard, "refusal.board.solved")
	}
	if after, err := board.Play(shown.Letters); err != nil || !after.IsSolved() {
		return board, refusal.New(errcode.BadBoard, "refusal.board.notSolvedBy")
	}
	return board, nil
}

func writePar(w http.ResponseWriter, answer par.Answer, withLetters bool) {
	body := struct {
		State   string `json:"state"`
		Moves   int    `json:"moves,omitempty"`
		Letters string `json:"letters,omitempty"`
	}{State: answer.State, Moves: len(answer.Letters)}
	if withLetters {
		body.Letters = answer.Letters
	}
	writeJSON(w, http.StatusOK, body)
}

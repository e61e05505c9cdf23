// Package bot plays the puzzle as a person does: row by row, with pauses to
// look for the next tile, and with slips that it takes back.
package bot

import (
	"fmt"
	"math/rand/v2"

	"github.com/sliderace/sliderace/internal/rows"
	"github.com/sliderace/sliderace/puzzle"
)

// Level is how well a bot plays.
type Level string

// The levels, weakest first.
const (
	Beginner Level = "beginner"
	Casual   Level = "casual"
	Skilled  Level = "skilled"
	Expert   Level = "expert"
)

// Validate returns an error unless the level is one of the four.
func (l Level) Validate() error {
	if _, ok := habitsOf[l]; !ok {
		return fmt.Errorf("%.20q is not a bot's level: use %s, %s, %s or %s", string(l), Beginner, Casual, Skilled, Expert)
	}
	return nil
}

// habits are a level's mean times, in milliseconds, and how it errs.
type habits struct {
	look        int // finding the next tile, or noticing a slip
	turn        int // a move in a new direction
	follow      int // another tile of the same slide
	slipPercent int // of all moves
	longestSlip int
}

var habitsOf = map[Level]habits{
	Beginner: {look: 1700, turn: 620, follow: 420, slipPercent: 11, longestSlip: 4},
	Casual:   {look: 1000, turn: 380, follow: 170, slipPercent: 7, longestSlip: 3},
	Skilled:  {look: 560, turn: 230, follow: 60, slipPercent: 4, longestSlip: 2},
	Expert:   {look: 260, turn: 125, follow: 25, slipPercent: 2, longestSlip: 1},
}

// slipsEnd is the move after which a bot is careful. Placing a tile takes under
// 100 moves on average even on the worst 10x10, so a game stays under 15,000.
const slipsEnd = 5000

// Play returns a whole game: the moves, and for each the milliseconds since the
// board appeared, which never decrease. The last move, and no earlier one,
// solves the board, and there are at most 15,000. The same arguments give the
// same game on every platform.
//
// There are no moves for a board that is solved or unsolvable, or for an invalid level.
func Play(board puzzle.Board, level Level, seed uint64) (letters string, atMs []int) {
	if level.Validate() != nil || !board.IsSolvable() {
		return "", nil
	}
	p := &player{habits: habitsOf[level], board: board, dice: rand.New(rand.NewPCG(seed, 0))}
	p.form = 85 + p.dice.IntN(31)
	p.wait(2 * p.look) // taking in the whole board
	for _, step := range rows.Solve(board, string(p.shuffledMoves())) {
		p.wait(p.look)
		for _, letter := range []byte(step) {
			if len(p.letters) < slipsEnd && p.dice.IntN(100) < p.slipPercent {
				p.slip(letter)
			}
			p.move(letter)
		}
	}
	return string(p.letters), p.atMs
}

type player struct {
	habits
	dice    *rand.Rand
	form    int // this game's times, as a percentage of the level's
	board   puzzle.Board
	nowMs   int
	letters []byte
	atMs    []int
}

// wait lets about meanMs pass: from half to one and a half times as much.
func (p *player) wait(meanMs int) {
	p.nowMs += (meanMs/2 + p.dice.IntN(meanMs+1)) * p.form / 100
}

// move makes a move if it is possible and the game is not over.
func (p *player) move(letter byte) bool {
	if p.board.IsSolved() || !p.board.Move(letter) {
		return false
	}
	if n := len(p.letters); n > 0 && p.letters[n-1] == letter {
		p.wait(p.follow)
	} else {
		p.wait(p.turn)
	}
	p.letters = append(p.letters, letter)
	p.atMs = append(p.atMs, p.nowMs)
	return true
}

// slip sets off in another direction than the one meant, notices, and comes back.
func (p *player) slip(meant byte) {
	start, avoid := len(p.letters), meant
	for range 1 + p.dice.IntN(p.longestSlip) {
		for _, letter := range p.shuffledMoves() {
			if letter != avoid && p.move(letter) {
				avoid = rows.Reverse(letter)
				break
			}
		}
	}
	p.wait(p.look)
	for i := len(p.letters) - 1; i >= start; i-- {
		p.move(rows.Reverse(p.letters[i]))
	}
}

func (p *player) shuffledMoves() []byte {
	moves := []byte("UDLR")
	p.dice.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return moves
}

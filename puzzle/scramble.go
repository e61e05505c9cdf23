package puzzle

import (
	"errors"
	"fmt"
	"unicode/utf8"
)

// Style is a way to scramble.
type Style string

const (
	// Uniform gives every solvable, unsolved board the same chance.
	Uniform Style = "uniform"
	// Swaps exchanges seven random pairs of cells on the solved board, which
	// leaves most of a large board in order.
	Swaps Style = "swaps"
)

const (
	swappedPairs  = 7
	maxSeedLength = 64
)

// Validate returns an error unless the style is Uniform or Swaps.
func (s Style) Validate() error {
	if s != Uniform && s != Swaps {
		return fmt.Errorf("%.20q is not a scramble style: use %s or %s", string(s), Uniform, Swaps)
	}
	return nil
}

// CheckSeed returns an error unless seed is text of 1 to 64 characters (code points).
func CheckSeed(seed string) error {
	if !utf8.ValidString(seed) {
		return errors.New("the seed is not valid UTF-8 text")
	}
	if n := utf8.RuneCountInString(seed); n < 1 || n > maxSeedLength {
		return fmt.Errorf("a seed needs 1 to %d characters, not %d", maxSeedLength, n)
	}
	return nil
}

// Scramble returns a solvable, unsolved board. The same arguments give the same
// board on every platform and in every release; docs/puzzle.md has the algorithm.
func Scramble(seed string, size Size, style Style) (Board, error) {
	for _, err := range []error{CheckSeed(seed), size.Validate(), style.Validate()} {
		if err != nil {
			return Board{}, err
		}
	}
	return scramble(newGenerator(size.String()+" "+string(style)+" "+seed), size, style), nil
}

func scramble(g *generator, size Size, style Style) Board {
	for {
		b := Solved(size)
		if style == Uniform {
			b.shuffle(g)
		} else {
			b.swapPairs(g)
		}
		b.mendParity()
		if !b.IsSolved() {
			return b
		}
	}
}

func (b *Board) shuffle(g *generator) {
	for i := b.count() - 1; i > 0; i-- {
		b.swap(i, g.below(i+1))
	}
}

func (b *Board) swapPairs(g *generator) {
	for range swappedPairs {
		i := g.below(b.count())
		j := g.below(b.count() - 1)
		if j >= i {
			j++
		}
		b.swap(i, j)
	}
}

// mendParity makes a board solvable by swapping its two highest tiles. That
// pairs each unsolvable board with exactly one solvable board, so a uniform
// shuffle stays uniform.
func (b *Board) mendParity() {
	if !b.IsSolvable() {
		highest := uint8(b.count() - 1)
		b.swap(b.find(highest), b.find(highest-1))
	}
}

package puzzle

import (
	"fmt"
	"strconv"
	"strings"
)

const (
	minSide  = 2
	maxSide  = 10
	maxCells = maxSide * maxSide
)

// Size is the shape of a board, in cells.
type Size struct {
	Width, Height int
}

// ParseSize reads WIDTHxHEIGHT, such as "4x3". A lone number means a square.
func ParseSize(text string) (Size, error) {
	width, height, found := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !found {
		height = width
	}
	w, errW := strconv.Atoi(strings.TrimSpace(width))
	h, errH := strconv.Atoi(strings.TrimSpace(height))
	if errW != nil || errH != nil {
		return Size{}, fmt.Errorf("%.20q is not a size: write width and height, as in 4x4", text)
	}
	size := Size{w, h}
	if err := size.Validate(); err != nil {
		return Size{}, err
	}
	return size, nil
}

// String returns the size as ParseSize reads it.
func (s Size) String() string {
	return fmt.Sprintf("%dx%d", s.Width, s.Height)
}

// Validate returns an error unless both sides are from 2 to 10.
func (s Size) Validate() error {
	if min(s.Width, s.Height) < minSide || max(s.Width, s.Height) > maxSide {
		return fmt.Errorf("a board cannot be %s: width and height must each be %d to %d", s, minSide, maxSide)
	}
	return nil
}

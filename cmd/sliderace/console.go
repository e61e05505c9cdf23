package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// console is a command's standard input, output and error.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// complain prints an error as one line.
func (c *console) complain(err error) {
	_, _ = fmt.Fprintf(c.err, "sliderace: %s\n", printable(err.Error()))
}

// printf writes dialog, which is not worth failing over. Results that a script
// may read go to out directly, with the error checked.
func (c *console) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.out, format, args...)
}

// printable keeps others' text on one line, and from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return ' '
		}
		return r
	}, text)
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// inputLine is a line of input without its ending, or why it cannot be had.
type inputLine struct {
	text string
	err  error
}

var errLongLine = errors.New("the line is too long")

// lines reads input in the background, so that a caller can also wait for ctx.
// The channel closes at the end of input, and after any error but errLongLine.
func (c *console) lines(ctx context.Context) <-chan inputLine {
	lines := make(chan inputLine)
	go func() {
		defer close(lines)
		reader := bufio.NewReader(c.in)
		for {
			text, err := readLine(reader)
			if errors.Is(err, io.EOF) {
				return
			}
			select {
			case lines <- inputLine{text, err}:
			case <-ctx.Done():
				return
			}
			if err != nil && !errors.Is(err, errLongLine) {
				return
			}
		}
	}()
	return lines
}

func readLine(reader *bufio.Reader) (string, error) {
	line, more, err := reader.ReadLine()
	if !more {
		return strings.TrimSpace(strings.TrimPrefix(string(line), "\uFEFF")), err
	}
	for more {
		_, more, _ = reader.ReadLine() // an error ends the line, and the next read meets it again
	}
	return "", errLongLine
}

package main

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/sliderace/sliderace/hub/client"
)

// roomGame is the terminal game in a room. One goroutine runs it, so that news
// from the room never lands in the middle of a board.
type roomGame struct {
	*dialog
	seat   *client.Client
	news   *roomNews
	events <-chan client.Event
	// early is a move that a pipe gave before there was a race. No more input
	// is read until it has been made.
	early      string
	tableAfter runKey // the last run after which an open round's table was shown
}

// refreshEvery is how often the countdown and the rivals are looked at.
const refreshEvery = 200 * time.Millisecond

func playInRoom(ctx context.Context, d *dialog, link, name, cacheDir string) error {
	events, unheard := make(chan client.Event, 256), make(chan struct{})
	link, card, _ := strings.Cut(link, "#card=")
	roomURL, hostToken, _ := strings.Cut(link, "#")
	seat, err := retakeSeat(ctx, cacheDir, roomURL, client.Options{Name: name, HostToken: hostToken, Card: card, OnEvent: func(e client.Event) {
		if e.Type == "moves" {
			return
		}
		select {
		case events <- e:
		case <-unheard:
		}
	}})
	if err != nil {
		return err
	}
	defer seat.Close()
	defer close(unheard)
	g := &roomGame{dialog: d, seat: seat, news: newRoomNews(d, seat), events: events}
	err = g.play(ctx)
	if seat.Err() != nil {
		g.hearPending()
		d.endQuestion()
		return seat.Err()
	}
	g.leave()
	return d.bye(err)
}

// play returns when the player quits or the seat is lost.
func (g *roomGame) play(ctx context.Context) error {
	ticker := time.NewTicker(refreshEvery)
	defer ticker.Stop()
	for {
		g.hearPending()
		board, racing := g.news.refresh()
		if racing {
			g.askForTile(board)
		} else {
			g.showTableOnce()
		}
		input := g.input
		if g.early != "" {
			input = nil
		}
		if text := g.early; text != "" && racing {
			g.early = ""
			g.obey(text)
			continue
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-g.seat.Done():
			return nil
		case <-ticker.C:
		case event := <-g.events:
			g.news.hear(event)
		case line, more := <-input:
			if over, err := g.heard(line, more); over {
				return err
			}
			g.obey(line.text)
		}
	}
}

func (g *roomGame) hearPending() {
	for range len(g.events) {
		g.news.hear(<-g.events)
	}
}

func (g *roomGame) obey(text string) {
	board, racing := g.seat.Board()
	_, notANumber := strconv.Atoi(text)
	var err error
	switch word := strings.ToLower(text); {
	case word == "start":
		err = g.seat.Start("")
	case word == "begin", word == "" && g.seat.MayBegin():
		err = g.seat.Begin()
	case word == "table":
		g.news.showTable(g.seat.Room())
	case word == "give up":
		err = g.seat.GiveUp()
	case word == hintWord:
		err = g.seat.AskHint()
	case word == "hurry":
		err = g.seat.Send(map[string]any{"type": "hurry", "round": g.seat.Room().Round})
	case racing && board == g.news.board:
		if letter, ok := g.readMove(board, text); ok {
			err = g.seat.Move(string(letter))
		}
	case notANumber == nil && !isTerminal(g.con.in):
		g.early = text
	case g.seat.MayBegin():
		g.say("Your run has not begun, so nothing moved. Press Enter to begin.")
	default:
		g.say("You are not racing right now, so nothing moved. Type %s to quit.", quitWord)
	}
	if err != nil {
		g.say("That did not work: %v.", err)
	}
}

// leave keeps telling the news until the seat is given up, since input may end
// right after the winning move.
func (g *roomGame) leave() {
	left := make(chan bool)
	go func() { left <- leaveSeat(g.seat) }()
	for {
		select {
		case event := <-g.events:
			g.news.hear(event)
		case agreed := <-left:
			g.hearPending()
			g.showTableOnce()
			if !agreed {
				g.say("The room did not answer, so it may lack your last moves.")
			}
			return
		}
	}
}

package client_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

// A program creates a room, starts a round in it, and solves the board.
func Example() {
	ctx := context.Background()
	serverURL, stop := startServer()
	defer stop()

	created, err := client.Server{URL: serverURL}.CreateRoom(ctx, map[string]any{"countdownSeconds": 1})
	check(err)
	racer, err := client.Join(ctx, created.URL, client.Options{Name: "Robo", Bot: true, HostToken: created.HostToken})
	check(err)
	defer racer.Close()

	check(racer.Start(""))
	check(racer.Wait(ctx, func(s room.Snapshot) bool { return s.Phase == room.Racing }))
	board, _ := racer.Board()
	letters, _ := bot.Play(board, bot.Expert, 1)
	check(racer.Move(letters))
	check(racer.Wait(ctx, func(s room.Snapshot) bool { return s.Phase == room.Results }))

	result := racer.Room().Results[0]
	fmt.Println(result.Place, result.Name, result.Solved)
	// Output: 1 Robo true
}

func startServer() (url string, stop func()) {
	dir, err := os.MkdirTemp("", "sliderace")
	check(err)
	game, err := hub.New(hub.Config{DataDir: dir})
	check(err)
	server := httptest.NewServer(game)
	return server.URL, func() {
		check(game.Shutdown(context.Background()))
		server.Close()
		check(os.RemoveAll(dir))
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

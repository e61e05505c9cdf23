package hub_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/sliderace/sliderace/hub"
)

// A program mounts the game under /race/, beside its own routes.
func Example() {
	dir, err := os.MkdirTemp("", "sliderace")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	game, err := hub.New(hub.Config{DataDir: dir})
	if err != nil {
		log.Panic(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/race/", http.StripPrefix("/race", game))

	answer := httptest.NewRecorder()
	mux.ServeHTTP(answer, httptest.NewRequest(http.MethodPost, "/race/api/rooms", nil))
	fmt.Println(answer.Code, game.Shutdown(context.Background()))
	// Output: 201 <nil>
}

package frontend_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"

	"github.com/sliderace/sliderace/frontend"
)

// The home page and its assets are enough for playing alone.
func Example() {
	mux := http.NewServeMux()
	mux.Handle("GET /static/", http.StripPrefix("/static/", frontend.Assets()))
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		frontend.Render(w, r, http.StatusOK, frontend.Page{Name: "home", Root: "./"})
	})

	for _, path := range []string{"/", "/static/js/home/main.js"} {
		w := httptest.NewRecorder()
		mux.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
		fmt.Println(w.Code, w.Header().Get("Content-Type"))
	}
	// Output:
	// 200 text/html; charset=utf-8
	// 200 text/javascript; charset=utf-8
}

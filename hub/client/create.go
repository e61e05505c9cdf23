package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"github.com/sliderace/sliderace/room"
)

// A Server is where rooms are created.
type Server struct {
	// URL is the home page's, such as http://localhost:8080.
	URL string
	// HostKey is for a server that wants one.
	HostKey string
	// HTTPClient makes the requests, if not nil.
	HTTPClient *http.Client
}

// A CreatedRoom is what the creator of a room gets.
type CreatedRoom struct {
	Code      string `json:"code"`
	HostToken string `json:"hostToken"`
	// URL is the link to share, which Join takes.
	URL string `json:"url"`
}

// CreateRoom makes a room. settings changes the defaults, by the names in docs/api.md, and may be
// nil. What the server refuses comes as a [*room.Error].
func (s Server) CreateRoom(ctx context.Context, settings map[string]any) (CreatedRoom, error) {
	var created CreatedRoom
	body, err := json.Marshal(settings)
	if err != nil {
		return created, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimRight(s.URL, "/")+"/api/rooms", bytes.NewReader(body))
	if err != nil {
		return created, err
	}
	request.Header.Set("Content-Type", "application/json")
	if s.HostKey != "" {
		request.Header.Set("Authorization", "Bearer "+s.HostKey)
	}
	response, err := cmp.Or(s.HTTPClient, http.DefaultClient).Do(request)
	if err != nil {
		return created, err
	}
	defer response.Body.Close()
	answer := json.NewDecoder(io.LimitReader(response.Body, 1<<16))
	if response.StatusCode == http.StatusCreated {
		return created, answer.Decode(&created)
	}
	if refusal := new(room.Error); answer.Decode(refusal) == nil && refusal.Code != "" {
		return created, refusal
	}
	return created, fmt.Errorf("%s answered %s, not as a sliderace server does", s.URL, response.Status)
}

var roomPath = regexp.MustCompile(`^(.*)/(?:r|ws)/([^/]+)(?:/watch|/host|/replay/\d+)?/?$`)

// socketURL finds the WebSocket of the room that a link leads to, under any path prefix.
func socketURL(link string) (string, error) {
	link = strings.TrimFunc(link, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`.,;!?()<>"'`, r) })
	if !strings.Contains(link, "://") {
		link = "http://" + link
	}
	u, err := url.Parse(link)
	if err != nil || u.Host == "" || !roomPath.MatchString(u.Path) {
		return "", errors.New("that is not a room's link, which looks like http://host:8080/r/CODE")
	}
	socket := url.URL{Scheme: u.Scheme, Host: u.Host, Path: roomPath.ReplaceAllString(u.Path, "$1/ws/$2")}
	return socket.String(), nil
}

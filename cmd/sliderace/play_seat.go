package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/room"
)

const (
	joinTimeout  = 15 * time.Second
	leaveTimeout = 5 * time.Second
	nameTries    = 20
)

// takeSeat joins a room, under a friendly name if options has none.
func takeSeat(ctx context.Context, roomURL string, options client.Options) (*client.Client, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, joinTimeout, errors.New("the room did not answer"))
	defer cancel()
	anyName := options.Name == ""
	for try := 1; ; try++ {
		if anyName {
			options.Name = room.FriendlyName(rand.Uint64())
		}
		seat, err := client.Join(ctx, roomURL, options)
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if anyName && isRefusal(err, errcode.BadName) {
			return nil, errors.New("this room wants your own name, as its class list has it: give that with --name")
		}
		if !anyName || try == nameTries || !isRefusal(err, errcode.NameTaken) {
			return seat, err
		}
	}
}

// retakeSeat is takeSeat for a racer who may have been here before. A seat that
// has raced keeps its name, so only its token, kept in cacheDir, leads back to it.
func retakeSeat(ctx context.Context, cacheDir, roomURL string, options client.Options) (*client.Client, error) {
	if cacheDir == "" || options.Name == "" {
		return takeSeat(ctx, roomURL, options)
	}
	path := filepath.Join(cacheDir, "seats", fmt.Sprintf("%x", sha256.Sum256([]byte(roomURL+"\n"+options.Name))))
	token, _ := os.ReadFile(path) // without one, the racer is a newcomer
	options.Token = string(token)
	seat, err := takeSeat(ctx, roomURL, options)
	if isRefusal(err, errcode.Removed) || isRefusal(err, errcode.Left) { // who may join anew
		options.Token = ""
		seat, err = takeSeat(ctx, roomURL, options)
	}
	if err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, []byte(seat.Token()), 0o600) // the game goes on without
	}
	return seat, err
}

// leaveSeat gives a seat up, so that no round waits for it, and reports whether
// the server agreed in time. If it did, it also has every move.
func leaveSeat(seat *client.Client) bool {
	if seat.ID() == 0 {
		return true
	}
	ctx, cancel := context.WithTimeout(context.Background(), leaveTimeout)
	defer cancel()
	sent := false
	err := seat.Wait(ctx, func(room.Snapshot) bool {
		sent = sent || seat.Send(map[string]string{"type": "leave"}) == nil
		return false
	})
	return isRefusal(err, errcode.Left)
}

// ifWhole looks at the room now, and reports what look does. In the midst of a frame, whose events may
// not fit each other yet, it reports false without a look.
func ifWhole(seat *client.Client, look func(room.Snapshot) bool) bool {
	atOnce, cancel := context.WithCancel(context.Background())
	cancel()
	return seat.Wait(atOnce, look) == nil
}

func isRefusal(err error, code string) bool {
	refusal, ok := errors.AsType[*room.Error](err)
	return ok && refusal.Code == code
}

// racerIn returns the zero Racer if the snapshot has none with that id.
func racerIn(snapshot room.Snapshot, id int) room.Racer {
	for _, racer := range snapshot.Racers {
		if racer.ID == id {
			return racer
		}
	}
	return room.Racer{}
}

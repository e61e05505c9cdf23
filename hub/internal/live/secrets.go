package live

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/hub/internal/wire"
	"github.com/sliderace/sliderace/room"
)

// noteHostToken lets other goroutines know the room's present one.
func (r *Room) noteHostToken() {
	if hash := cmp.Or(r.replica.Room().HostToken(), r.secrets.HostToken); r.hostToken.Load() != hash {
		r.hostToken.Store(hash)
	}
}

// IsHost reports whether the token is the host's.
func (r *Room) IsHost(ctx context.Context, hostToken string) bool {
	matches := func() bool { return token.Matches(hostToken, r.hostToken.Load().(string)) }
	if hostToken != "" && !matches() && r.rooms.Log.Shared() {
		_ = r.ask(ctx, nil, func(*View) error { return nil }) // another instance may just have made it
	}
	return matches()
}

// ReplaceHostToken returns the new one once it is stored.
func (r *Room) ReplaceHostToken(ctx context.Context) (string, error) {
	if err := r.rooms.Health.Ready(ctx); err != nil {
		return "", err
	}
	fresh := token.New()
	tokens := room.Hello{Token: r.hostToken.Load().(string), HostToken: token.Hash(fresh)}
	e := stamped(room.Entry{Kind: room.NewHostToken, At: r.rooms.now(), Details: &room.Details{Hello: tokens}})
	return fresh, r.ask(ctx, &e, func(v *View) error {
		if !v.current || v.HostToken() != e.Hello.HostToken {
			return roomlog.Unavailable(errors.New("the host's token is not stored yet"))
		}
		return nil
	})
}

// Recognises reports whether a hello shows the host's token or a seat's.
func (r *Room) Recognises(ctx context.Context, hello *wire.Message) bool {
	if r.IsHost(ctx, hello.HostToken) {
		return true
	}
	seated, _ := Read(ctx, r, func(v *View) bool { return v.HasSeat(token.Hash(hello.Token)) })
	return seated
}

// A Card is a pupil's.
type Card struct {
	room.Pupil
	Code string
}

// Cards are in the class list's order.
func (r *Room) Cards(ctx context.Context) ([]Card, error) {
	pupils, err := Read(ctx, r, func(v *View) []room.Pupil { return v.Pupils() })
	cards := make([]Card, len(pupils))
	for i, p := range pupils {
		cards[i] = Card{p, token.Card(r.secrets.Salt, p.ID, p.Card)}
	}
	return cards, err
}

// FindCard returns the pupil whose card was typed, or the zero Pupil.
func (r *Room) FindCard(ctx context.Context, typed string) (holder room.Pupil, err error) {
	code, ok := token.ParseCard(typed)
	if !ok {
		return holder, nil
	}
	cards, err := r.Cards(ctx)
	for _, card := range cards {
		if subtle.ConstantTimeCompare([]byte(card.Code), []byte(code)) == 1 {
			holder = card.Pupil
		}
	}
	return holder, err
}

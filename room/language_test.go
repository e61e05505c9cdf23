package room_test

import (
	"regexp"
	"testing"

	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/room"
)

func TestEveryLanguageHasANameForEachSeatThatIsEasyToType(t *testing.T) {
	// Plain Latin letters, Arabic ones without marks, or Chinese characters.
	easy := regexp.MustCompile(`^[A-Za-z\x{621}-\x{64a}\p{Han} ]{2,24}$`)
	for _, l := range words.All() {
		seen := map[string]string{}
		for n := range uint64(1000) {
			name := l.FriendlyName(n)
			if tidy, _ := room.TidyName(name); tidy != name || !easy.MatchString(name) {
				t.Errorf("%s has the name %q", l.Tag(), name)
			}
			if twin, taken := seen[room.NameKey(name)]; taken {
				t.Fatalf("in %s, %q comes after %q. The lengths of the lists, 29 and 31 must share no factor.", l.Tag(), name, twin)
			}
			seen[room.NameKey(name)] = name
		}
	}
}

func TestOnlyAHelloThatMayNeedANameBringsSome(t *testing.T) {
	for _, c := range []struct {
		names string
		hello room.Hello
		needs bool
	}{
		{"generated", room.Hello{Racer: true}, true},
		{"generated", room.Hello{Racer: true, Token: "of another room"}, true},
		{"list", room.Hello{Racer: true, Bot: true}, true},
		{"generated", room.Hello{Racer: true, Token: "1"}, false},
		{"generated", room.Hello{Racer: true, Person: "x"}, false},
		{"generated", room.Hello{Host: true}, false},
		{"list", room.Hello{Racer: true}, false},
		{"free", room.Hello{Racer: true, Bot: true}, false},
	} {
		s := field(t, 1, `"language":"es"`)
		s.apply(room.Entry{Kind: room.Configure, Conn: hostConn, Details: &room.Details{Settings: settingsJSON([]string{"names=" + c.names})}})
		e := room.Entry{Kind: room.Join, Details: &room.Details{Hello: c.hello}}
		if s.room.SuggestNames(&e); len(e.Suggested) > 0 != c.needs {
			t.Errorf("where names are %s, %+v brings %q", c.names, c.hello, e.Suggested)
		}
	}
}

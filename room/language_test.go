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

package live

import (
	"testing"
	"time"
)

func TestANewHostTokenThatWasHeldUpDoesNotReplaceThatOfItsRepeat(t *testing.T) {
	play(t, shared, "", func(s *scene, a *instance) {
		held, other := a.join("").room, s.boot("b").join("").room
		a.log.change(func() { a.log.delay = time.Second })
		go func() { _, _ = held.ReplaceHostToken(s.Context()) }()
		s.settle()
		fresh, err := other.ReplaceHostToken(s.Context())
		s.must(err)
		s.wait(5 * time.Second)
		s.want("both are logged", s.timesLogged("hostToken"), 2)
		s.want("the token that was given out works", held.IsHost(s.Context(), fresh) && other.IsHost(s.Context(), fresh), true)
	})
}

package hub_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

type earlierClock struct{ roomlog.Clock }

func (c earlierClock) Now() time.Time { return c.Clock.Now().Add(-20 * time.Minute) }

func TestAnOverdueRoundWaitsForItsRacersThoughRedisHasForgottenTheirInstance(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	config := hub.Config{Redis: hub.Redis{URL: redis.URL}}
	site := hubtest.Start(t, config)
	site.Hub.WrapClock(func(clock roomlog.Clock) roomlog.Clock { return earlierClock{clock} })
	race := startHalfRaces(t, site, 1)[0]
	site.Stop()
	redis.Do("del", "sliderace:{0}:instances") // as after an hour, or a migration

	site = hubtest.Start(t, config)
	site.Join(race.Code, "spectator")
	ada := site.Join(race.Code, "racer", hubtest.Member("token", race.ada.Welcome.Token))
	if phase := ada.Welcome.Room.Phase; phase != "racing" {
		t.Fatalf("the room is in its %s", phase)
	}
	for n := 1; n < len(race.solution); n++ {
		ada.Say(`{"type":"move","round":1,"n":%d,"moves":%q,"at":[5000]}`, n, race.solution[n:n+1])
	}
	result := ada.Await("over").Results[0]
	expect(t, "Ada's result: solved, in an outage", fmt.Sprint(result.Solved, result.Outage), "true true")
}

package faults

import (
	"context"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

var (
	chaosFor   = flag.Duration("chaos", 2*time.Second, "how long TestChaos causes faults")
	chaosRooms = flag.Int("chaos-rooms", 2, "how many rooms play meanwhile")
	chaosSeed  = flag.Uint64("chaos-seed", 1, "decides the faults")
)

// TestChaos kills and freezes three instances and their Redis at random, often several at once,
// while rooms play round after round. Every racer must be in every round, and finish it. make
// chaos is the long run.
func TestChaos(t *testing.T) {
	t.Parallel()
	server, instances := onRedis(t, 3, "appendonly yes")
	faulting, endFaults := context.WithCancel(t.Context())
	var races []*race
	var hosts sync.WaitGroup
	for range *chaosRooms {
		r := seatedRace(t, instances, nil)
		races = append(races, r)
		for _, v := range r.racers {
			go v.playHonestly(t.Context())
		}
		hosts.Go(func() { r.startRounds(faulting) })
	}
	faults := causeFaults(t, rand.New(rand.NewPCG(*chaosSeed, 0)), server, instances)
	endFaults()
	hosts.Wait()

	rounds := 0
	for _, r := range races {
		r.awaitResults()
		r.wantEveryoneFinishedEveryRound()
		rounds += r.round
	}
	t.Logf("%d faults, %d rounds of %d racers", faults, rounds, len(instances))
}

// causeFaults returns how many it caused, once all are over.
func causeFaults(t *testing.T, random *rand.Rand, server *redistest.Server, instances []*instance) (faults int) {
	type victim struct {
		name                        string
		kill, restart, freeze, thaw func()
		mend                        func() // nil while it is well
		mendAt                      time.Time
		needsRedis                  bool // to be mended
	}
	redis := &victim{name: "Redis", kill: server.Kill, restart: server.Restart, freeze: server.Freeze, thaw: server.Thaw}
	victims := []*victim{redis}
	for _, in := range instances {
		victims = append(victims, &victim{name: in.addr, kill: in.kill, restart: in.start, freeze: in.freeze, thaw: in.thaw})
	}
	end := time.Now().Add(*chaosFor)
	for now := range time.Tick(250 * time.Millisecond) {
		unwell := 0
		for _, v := range victims {
			if v.mend != nil && now.After(v.mendAt) && (redis.mend == nil || !v.needsRedis) {
				v.mend()
				v.mend = nil
			} else if v.mend != nil {
				unwell++
			}
		}
		if now.After(end) && unwell == 0 {
			break
		}
		if v := victims[random.IntN(len(victims))]; now.Before(end) && v.mend == nil && random.IntN(8) == 0 {
			how, harm := "freezing", v.freeze
			v.mend, v.mendAt, v.needsRedis = v.thaw, now.Add(time.Duration(500+random.IntN(7500))*time.Millisecond), false
			if random.IntN(2) == 0 {
				how, harm, v.mend, v.needsRedis = "killing", v.kill, v.restart, v != redis
			}
			t.Log(now.Format(time.TimeOnly), how, v.name, "until", v.mendAt.Format(time.TimeOnly))
			harm()
			faults++
		}
	}
	return faults
}

// playHonestly solves each board that it is dealt, at a fast person's pace.
func (v *viewer) playHonestly(ctx context.Context) {
	for pace := time.Tick(100 * time.Millisecond); ctx.Err() == nil; <-pace {
		if board, racing := v.Board(); racing {
			letters, _ := bot.Play(board, bot.Expert, 1)
			for i := 0; i < len(letters) && ctx.Err() == nil && v.Move(letters[i:i+1]) == nil; i++ {
				<-pace
			}
		}
	}
}

// startRounds is the host, who asks again until each round has begun. It returns within a round.
func (r *race) startRounds(ctx context.Context) {
	for ask := time.Tick(500 * time.Millisecond); r.host.Err() == nil; <-ask {
		now := r.host.Room()
		r.round = max(r.round, now.Round)
		switch isOn := now.Phase == room.Countdown || now.Phase == room.Racing; {
		case isOn && ctx.Err() != nil:
			return
		case !isOn:
			_ = r.host.Send(map[string]any{"type": "start", "round": now.Round + 1}) // it fails while offline
		}
	}
}

func (r *race) wantEveryoneFinishedEveryRound() {
	var report hubtest.Results
	must(r.t, json.Unmarshal([]byte(r.download(r.instances[0])), &report))
	for _, round := range report.Rounds {
		results := byName(round.Results)
		for _, v := range r.racers {
			if !results[v.name].Solved {
				r.t.Errorf("room %s, round %d, at %s: %s got %+v", r.Code, round.Round, round.StartedAt.Local().Format(time.TimeOnly), v.name, results[v.name])
			}
		}
	}
}

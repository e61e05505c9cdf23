package redislog

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// A pair is one instance that writes to a room and another that follows it.
type pair struct {
	t              *testing.T
	writer, reader *Log
	heard          chan roomlog.Batch
}

func newPair(t *testing.T, writer, reader Options) *pair {
	t.Helper()
	p := &pair{t, open(t, writer), open(t, reader), make(chan roomlog.Batch, 10000)}
	create(t, p.writer, code)
	logtest.Follow(t, p.writer, code)
	t.Cleanup(p.reader.Follow(code, func(b roomlog.Batch) { p.heard <- b }))
	p.awaitFlow()
	return p
}

// awaitFlow appends until a batch reaches the reader, and reports whether the reader was told first
// that it may have missed some.
func (p *pair) awaitFlow() (told bool) {
	p.t.Helper()
	mark := fmt.Append(nil, time.Now())
	logtest.Eventually(p.t, "batches flow", func() bool {
		for len(p.heard) > 0 {
			batch := <-p.heard
			if told = told || batch.Seq == 0; string(batch.Data) == string(mark) {
				return true
			}
		}
		ctx, cancel := context.WithTimeout(p.t.Context(), time.Second)
		defer cancel()
		if checkpoint, _, err := p.writer.Load(ctx, code); err == nil {
			_, _ = p.writer.Append(ctx, code, checkpoint.Position, [][]byte{mark}, logtest.Keep)
		}
		time.Sleep(50 * time.Millisecond) // a tick
		return false
	})
	return told
}

func (p *pair) wantRecovery() {
	p.t.Helper()
	if !p.awaitFlow() {
		p.t.Error("the follower was not told to read the log")
	}
	awaitReady(p.t, p.writer, true)
	awaitReady(p.t, p.reader, true)
}

func awaitReady(t *testing.T, l *Log, want bool) {
	t.Helper()
	logtest.Eventually(t, fmt.Sprint("ready is ", want), func() bool { return (l.Ready(t.Context()) == nil) == want })
}

func TestAFollowerOutlivesItsConnection(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "appendonly yes", "appendfsync always")
	proxy := redistest.StartProxy(t, server.Addr)
	p := newPair(t, Options{URL: server.URL}, Options{URL: proxy.URL})

	server.Do("script", "flush")
	logtest.Append(t, p.writer, code, start, "a cold cache is no error")

	server.Do("client", "kill", "type", "pubsub")
	p.wantRecovery()

	proxy.CutOff()
	logtest.Append(t, p.writer, code, start, "unheard")
	awaitReady(t, p.reader, false)
	proxy.SetRule(nil)
	p.wantRecovery()

	server.Restart()
	p.wantRecovery()
}

func TestASentinelFailover(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*redistest.Server){
		"dead":    (*redistest.Server).Kill,
		"frozen":  (*redistest.Server).Freeze,
		"running": func(*redistest.Server) {},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			group := redistest.StartSentinel(t)
			options := Options{URL: group.URL, Mode: sentinel}
			p := newPair(t, options, options)
			group.StopReplication()
			lost := logtest.Append(t, p.writer, code, start, "lost")
			fault(group.Primary)
			group.Failover()
			for _, l := range []*Log{p.writer, p.reader} {
				logtest.Eventually(t, "the loss shows", func() bool {
					_, err := l.Append(t.Context(), code, lost, nil, logtest.Keep)
					return errors.Is(err, roomlog.ErrDiverged)
				})
			}
			p.wantRecovery()
		})
	}
}

func TestAClusterFailover(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]func(*redistest.Server){
		"dead":   (*redistest.Server).Kill,
		"frozen": (*redistest.Server).Freeze,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			nodes := redistest.StartCluster(t)
			options := Options{URL: nodes.URL, Mode: cluster}
			p := newPair(t, options, options)
			primary, _ := nodes.Holder("*" + code + "*")
			replica := nodes.AddReplica(primary)
			fault(primary)
			nodes.Failover(primary, replica)
			p.wantRecovery()
		})
	}
}

func TestASlotMoves(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	options := Options{URL: nodes.URL, Mode: cluster}
	p := newPair(t, options, options)
	head := logtest.Append(t, p.writer, code, start, "before")
	nodes.MoveSlot("*"+code+"*", func() {
		_, err := p.writer.Append(t.Context(), code, head, [][]byte{nil}, logtest.Keep)
		if errors.Is(err, roomlog.ErrNoRoom) || errors.Is(err, roomlog.ErrDiverged) {
			t.Errorf("half a room was taken for the whole: %v", err)
		}
	})
	p.wantRecovery()
	logtest.Append(t, p.reader, code, head, "after")
}

func TestAFrozenNodeHoldsUpOnlyItsOwnRooms(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	l := open(t, Options{URL: nodes.URL, Mode: cluster})
	for i := range 30 {
		create(t, l, fmt.Sprint("ROOM", i))
	}
	codeOn := func(node int) string { return strings.Split(nodes.Primaries[node].Keys("*:room")[0], ":")[2] }
	stuck, free := codeOn(0), codeOn(1)
	nodes.Primaries[0].Freeze()
	done := make(chan error, 1)
	go func() { done <- l.Sync(t.Context(), stuck) }()
	head := start
	for range 50 {
		head = logtest.Append(t, l, free, head, "move")
	}
	nodes.Primaries[0].Thaw()
	logtest.Must(t, <-done) // it would have timed out, had the others waited for it
}

func TestAnEvictedStreamIsALostTail(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	create(t, l, code)
	head := logtest.Append(t, l, code, start, "a")
	server.Do("del", l.names.roomKeys(code)[1])
	head = logtest.Append(t, l, code, head, "b")
	logtest.WantRoom(t, l, code, lobby)
	_, err := l.Append(t.Context(), code, head, nil, logtest.Keep)
	wantError(t, err, roomlog.ErrDiverged)
	logtest.Append(t, l, code, start, "a", "b")
	logtest.WantRoom(t, l, code, lobby, "a", "b")
}

func TestAFullRedisCanBeReadAndEmptied(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	create(t, l, code)
	server.Do("config", "set", "maxmemory", 1)
	wantError(t, l.Create(t.Context(), "SECOND", nil, logtest.Keep), roomlog.ErrFull)
	if _, err := l.Append(t.Context(), code, start, [][]byte{nil}, logtest.Keep); err == nil {
		t.Error("a full Redis took a batch")
	}
	awaitReady(t, l, false)
	logtest.WantRoom(t, l, code, lobby)
	logtest.Must(t, l.Delete(t.Context(), code, logtest.Keep))
}

func TestASilentInstanceIsDeadUntilItSpeaks(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	proxy := redistest.StartProxy(t, server.Addr)
	silent, watcher := open(t, Options{URL: proxy.URL}), open(t, Options{URL: server.URL})
	awaitAlive := func(want bool) {
		t.Helper()
		logtest.Eventually(t, fmt.Sprint("alive is ", want), func() bool {
			at, alive := watcher.LastSeen(silent.Instance())
			return alive == want && !at.IsZero()
		})
	}
	proxy.CutOff()
	awaitAlive(false)
	proxy.SetRule(nil)
	awaitAlive(true)
}

package redislog

import (
	"cmp"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"github.com/sliderace/sliderace/hub/internal/redistest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more of them than there are cores can run at once.
	_ = flag.Set("test.parallel", "12")
	goleak.VerifyTestMain(m)
}

func open(t testing.TB, options Options) *Log {
	t.Helper()
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	l, err := Open(t.Context(), options)
	logtest.Must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

// The tests of one mode share their servers and a room code, so this also shows that prefixes keep
// deployments apart.
func TestConformance(t *testing.T) {
	t.Parallel()
	for mode, start := range map[string]func(*testing.T) string{
		single:   func(t *testing.T) string { return redistest.Start(t).URL },
		sentinel: func(t *testing.T) string { return redistest.StartSentinel(t).URL },
		cluster:  func(t *testing.T) string { return redistest.StartCluster(t).URL },
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			url := start(t)
			logtest.Run(t, func(*testing.T) logtest.Store {
				options := Options{URL: url, Mode: mode, Prefix: rand.Text()}
				return func(t *testing.T) roomlog.Backend { return open(t, options) }
			})
		})
	}
}

const code = "7KXP4M"

var (
	start roomlog.Position
	lobby = roomlog.Checkpoint{State: []byte("lobby")}
	heavy = roomlog.Checkpoint{Position: start.Next(nil), Weight: 99}
)

func create(t testing.TB, l *Log, code string) {
	t.Helper()
	logtest.Must(t, l.Create(t.Context(), code, lobby.State, logtest.Keep))
}

func wantError(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Fatalf("got the error %v, want %v", got, want)
	}
}

// wantWorking takes a room through every script, on two instances.
func wantWorking(t *testing.T, options Options) {
	t.Helper()
	a, b, ctx := open(t, options), open(t, options), t.Context()
	create(t, a, code)
	follower := logtest.Follow(t, b, code)
	head := logtest.Append(t, a, code, start, "a")
	follower.Await(logtest.Chain(start, "a")[0])
	follower.Stop()
	logtest.WantRoom(t, b, code, lobby, "a")
	logtest.Must(t, a.Checkpoint(ctx, code, roomlog.Checkpoint{Position: head, Forgets: true}, roomlog.Records{1: nil}, logtest.Keep))
	logtest.Append(t, a, code, head, "b")
	_, _, err := b.Records(ctx, code, 1, 1)
	_, listErr := b.Unpurged(ctx)
	logtest.Must(t, errors.Join(err, listErr, a.Ready(ctx), a.Sync(ctx, code),
		a.ReplaceRecord(ctx, code, 1, nil, []byte("r")), a.Purge(ctx, code, head.Seq),
		a.Restore(ctx, code, heavy, nil, logtest.Keep), a.Delete(ctx, code, logtest.Keep)))
}

func TestTheStoredFormat(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL, Prefix: "school:"})
	create(t, l, code)
	head := logtest.Append(t, l, code, start, "a")
	logtest.Must(t, l.Checkpoint(t.Context(), code, roomlog.Checkpoint{Position: head, Weight: 7, State: []byte("s")}, roomlog.Records{1: []byte("r")}, logtest.Keep))

	const base, hash = "school:{9}:7KXP4M", "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8"
	keys := server.Keys("*")
	slices.Sort(keys)
	for got, want := range map[string]string{
		fmt.Sprint(keys): "[school:{0}:format school:{0}:instances " + base + ":log " + base + ":room]",
		server.Ask("xrange", base+":log", "-", "+"):                                                                "[[1-0 [after  data a]]]",
		server.Ask("hmget", base+":room", "format", "seq", "hash", "cut", "cuthash", "weight", "state", "round:1"): "[1 1 " + hash + " 1 " + hash + " 7 s r]",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	for _, key := range keys {
		if server.Do("pttl", key).(int64) <= 0 {
			t.Errorf("%s never expires", key)
		}
	}
	logtest.Must(t, l.Delete(t.Context(), code, logtest.Keep))
	if left := server.Ask("hgetall", base+":room") + server.Ask("exists", base+":log"); left != "[format 1 deleted 1]0" {
		t.Errorf("a deleted room leaves %s", left)
	}
}

func TestAPurgeLeavesNothingInASnapshotAndEveryKeyExpires(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	check := func(wantKeys int, wantName bool) {
		t.Helper()
		keys := server.Keys("*{9}*")
		if has := strings.Contains(string(server.Dump()), "Lovelace"); has != wantName || len(keys) != wantKeys {
			t.Errorf("the snapshot has the name: %t, and the keys are %v", has, keys)
		}
		for _, key := range keys {
			if server.Do("pttl", key).(int64) <= 0 {
				t.Errorf("%s never expires", key)
			}
		}
	}
	create(t, l, code)
	cut := roomlog.Checkpoint{Position: logtest.Append(t, l, code, start, "Lovelace", "forget her"), Forgets: true}
	logtest.Append(t, l, code, cut.Position, "a")
	logtest.Must(t, l.Checkpoint(t.Context(), code, cut, nil, logtest.Keep))
	check(3, true)
	logtest.Must(t, l.Purge(t.Context(), code, cut.Seq))
	check(2, false)
}

func TestATickInARoomOnOneInstanceIsCheap(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	create(t, l, code)
	logtest.Follow(t, l, code)
	head := logtest.Append(t, l, code, start, "first")
	server.Do("config", "resetstat")
	const ticks = 200
	for range ticks {
		head = logtest.Append(t, l, code, head, "move")
	}
	// Beats and echoes use some of these too, a few times a second.
	for _, match := range regexp.MustCompile(`cmdstat_(xrange|pexpire|spublish|eval):calls=(\d+)`).FindAllStringSubmatch(server.Ask("info", "commandstats"), -1) {
		if calls, _ := strconv.Atoi(match[2]); calls >= ticks/2 {
			t.Errorf("%d ticks took %d calls of %s", ticks, calls, match[1])
		}
	}
}

func TestAnInstanceHearsOnlyTheRoomsThatItFollows(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	l := open(t, Options{URL: server.URL})
	first, second := logtest.Follow(t, l, code), logtest.Follow(t, l, "OTHER2")
	first.Stop()
	logtest.Eventually(t, "one room is left", func() bool {
		return server.Ask("pubsub", "shardchannels", "*:batches:*") == "["+l.names.roomChannel("OTHER2")+"]"
	})
	second.Stop()
	logtest.Eventually(t, "no channel is left", func() bool { return server.Ask("pubsub", "shardchannels") == "[]" })
}

// BenchmarkAppend shows what sharing pipelines saves: many rooms take less time per append than one.
func BenchmarkAppend(b *testing.B) {
	for _, rooms := range []int{1, 500} {
		b.Run(fmt.Sprint(rooms, " rooms"), func(b *testing.B) {
			l := open(b, Options{URL: redistest.Start(b).URL})
			for room := range rooms {
				create(b, l, fmt.Sprint(room))
			}
			b.ResetTimer()
			var group sync.WaitGroup
			for room := range rooms {
				group.Go(func() {
					code, head, data := fmt.Sprint(room), start, strings.Repeat("x", 200)
					for i := room; i < b.N; i += rooms {
						head = logtest.Append(b, l, code, head, data)
					}
				})
			}
			group.Wait()
		})
	}
}

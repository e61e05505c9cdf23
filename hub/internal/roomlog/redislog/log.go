// Package redislog is the room log that many instances share. A Lua script numbers a batch, adds it
// to the room's stream and publishes it, in one step: pub/sub is the fast path, and the stream is
// the truth. docs/storage.md describes the keys, and docs/redis.md the set-up.
package redislog

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const (
	openTimeout    = 10 * time.Second
	readyTimeout   = 2 * time.Second
	goodbyeTimeout = 2 * time.Second
)

var errClosed = errors.New("the log is closed")

// Options say how to reach Redis.
type Options struct {
	// URL is redis://user:password@host:port/db, or rediss:// for TLS. Its options are addr, for
	// each further sentinel or cluster node, master_name, sentinel_username and sentinel_password.
	URL string
	// Mode is "single", which is the default, "sentinel" or "cluster".
	Mode string
	// Prefix begins the name of every key and channel. The default is "sliderace".
	Prefix string
	// CAFile holds the certificates to trust for TLS, in place of the system's.
	CAFile string
	// Logger hears when Redis goes away and comes back. Nil means slog.Default.
	Logger *slog.Logger
}

// A Log is a roomlog.Backend in Redis.
type Log struct {
	client   redis.UniversalClient
	cluster  *redis.ClusterClient // the same client, or nil
	names    names
	logger   *slog.Logger
	instance string
	clock    clock
	presence presence
	full     atomic.Bool

	// subscribers has one for each partition in a cluster, where a connection serves one slot, and
	// otherwise one for all.
	subscribers []*subscriber

	life    context.Context // ends at Close
	end     context.CancelFunc
	workers sync.WaitGroup
	close   func()

	mu    sync.Mutex
	lanes map[laneKey]chan *call
}

var _ roomlog.Backend = (*Log)(nil)

// Open connects to Redis and checks that it is fit for use. No error shows the password.
func Open(ctx context.Context, options Options) (*Log, error) {
	mode := cmp.Or(options.Mode, single)
	address, err := parseURL(options.URL, mode)
	if err != nil {
		return nil, err
	}
	if err := trust(address, options.CAFile); err != nil {
		return nil, err
	}
	if strings.ContainsAny(options.Prefix, "{}") {
		return nil, errors.New("the Redis prefix must not contain { or }")
	}
	l := &Log{
		client:   newClient(mode, address),
		names:    names{cmp.Or(strings.TrimSuffix(options.Prefix, ":"), "sliderace"), strconv.Itoa(address.DB)},
		logger:   cmp.Or(options.Logger, slog.Default()),
		instance: rand.Text()[:10],
		lanes:    map[laneKey]chan *call{},
	}
	l.cluster, _ = l.client.(*redis.ClusterClient)
	l.life, l.end = context.WithCancel(context.Background())
	if err := l.check(ctx, mode); err != nil {
		l.release()
		return nil, fmt.Errorf("cannot use Redis at %s: %w", strings.Join(address.Addrs, ", "), hidePassword(err))
	}
	l.start()
	return l, nil
}

func (l *Log) check(ctx context.Context, mode string) error {
	ctx, cancel := context.WithTimeout(ctx, openTimeout)
	defer cancel()
	if err := checkServer(ctx, l.client, mode); err != nil {
		return err
	}
	// A new ACL user may use no channel. Better to learn that now than halfway through an append.
	if _, err := l.echo(ctx, l.names.echoChannel(0, l.instance)); err != nil {
		return fmt.Errorf("cannot publish to the channels %s:*: %w", l.names.prefix, err)
	}
	if err := l.beat(ctx, running); err != nil {
		return err
	}
	l.warnOfEviction(ctx)
	return nil
}

// hidePassword guards against a server that quotes a command which it does not know.
func hidePassword(err error) error {
	if before, _, quotes := strings.Cut(err.Error(), ", with args"); quotes {
		return errors.New(before)
	}
	return err
}

func (l *Log) start() {
	count := 1
	if l.cluster != nil {
		count = partitions
	}
	for i := range count {
		s := newSubscriber(l, i)
		l.subscribers = append(l.subscribers, s)
		l.workers.Go(s.run)
	}
	beats, stopBeats := context.WithCancel(l.life)
	l.workers.Go(func() { l.keepBeating(beats) })
	l.close = sync.OnceFunc(func() {
		stopBeats()
		ctx, cancel := context.WithTimeout(l.life, goodbyeTimeout)
		defer cancel()
		_ = l.beat(ctx, closing) // without it, the others notice a few seconds later
		l.release()
	})
}

func (l *Log) release() {
	l.mu.Lock()
	l.end()
	l.mu.Unlock()
	_ = l.client.Close()
	l.workers.Wait()
}

// Close implements roomlog.Backend. It cannot fail, since Redis has all that was ever accepted.
func (l *Log) Close() error {
	l.close()
	return nil
}

// Shared implements roomlog.Log.
func (l *Log) Shared() bool { return true }

// Now implements roomlog.Clock.
func (l *Log) Now() time.Time { return l.clock.at(time.Now()) }

// Instance implements roomlog.Liveness.
func (l *Log) Instance() string { return l.instance }

// LastSeen implements roomlog.Liveness.
func (l *Log) LastSeen(instance string) (time.Time, bool) {
	if instance == l.instance {
		return l.Now(), true
	}
	return l.presence.lastSeen(instance, time.Now())
}

// Usage implements roomlog.Health. Redis keeps to its maxmemory by itself, by refusing writes.
func (l *Log) Usage() float64 { return 0 }

// Ready implements roomlog.Health.
func (l *Log) Ready(ctx context.Context) error {
	if err := l.presence.lastError(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, readyTimeout)
	defer cancel()
	_, err := l.run(ctx, quick, readyScript, l.names.beatKeys())
	// Beats still work in a full Redis, so nothing else would name this cause.
	if full := redis.IsOOMError(err); l.full.Swap(full) != full && full {
		l.logger.Error("Redis has reached its maxmemory, and takes no writes")
	}
	return orFull(err)
}

// orFull marks an error that maxmemory caused.
func orFull(err error) error {
	if redis.IsOOMError(err) {
		return fmt.Errorf("%w: %w", roomlog.ErrFull, err)
	}
	return err
}

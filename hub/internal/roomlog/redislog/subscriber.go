package redislog

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const (
	echoEvery    = time.Second
	silenceLimit = 3 * time.Second
	redialAfter  = 200 * time.Millisecond
)

var (
	errIdle      = errors.New("no room is followed")
	errElsewhere = errors.New("the channels are now on another server")
)

// A subscriber keeps one pub/sub connection for as long as it has followers.
//
// A connection can look healthy and hear nothing, as when it is to a primary that has been replaced.
// So the subscriber publishes to an echo channel of its own, the way that batches go, and starts
// over unless that server knows of the subscription and the message comes back.
type subscriber struct {
	log  *Log
	echo string
	wake chan struct{}

	mu        sync.Mutex
	followers map[string]*follower // by channel
	changed   map[string]struct{}  // the channels that the connection is yet to be told of
	confirmed map[string]bool      // the channels that Redis has the connection on
}

type follower struct{ notify func(roomlog.Batch) }

func newSubscriber(log *Log, partition int) *subscriber {
	return &subscriber{
		log:       log,
		echo:      log.names.echoChannel(partition, log.instance),
		wake:      make(chan struct{}, 1),
		followers: map[string]*follower{},
		changed:   map[string]struct{}{},
		confirmed: map[string]bool{},
	}
}

func (s *subscriber) follow(channel string, notify func(roomlog.Batch)) (stop func()) {
	f := &follower{notify}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.followers[channel] = f
	s.markChanged(channel)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.followers[channel] == f {
			delete(s.followers, channel)
			s.markChanged(channel)
		}
	}
}

func (s *subscriber) markChanged(channel string) {
	s.changed[channel] = struct{}{}
	delete(s.confirmed, channel)
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

func (s *subscriber) subscribed(channel string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.confirmed[channel]
}

func (s *subscriber) run() {
	for life := s.log.life; life.Err() == nil; {
		var retry <-chan time.Time
		wake := s.wake
		if s.reset() {
			if err := s.listen(); !errors.Is(err, errIdle) && life.Err() == nil {
				s.log.logger.Debug("a subscription broke", "channel", s.echo, "error", err)
				if s.log.cluster != nil {
					s.log.cluster.ReloadState(life)
				}
				s.reset()
				wake, retry = nil, time.After(redialAfter)
			}
		}
		select {
		case <-wake:
		case <-retry:
		case <-life.Done():
		}
	}
}

// reset readies the subscriber for a new connection, and reports whether it needs one.
func (s *subscriber) reset() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.confirmed)
	clear(s.changed)
	for channel := range s.followers {
		s.changed[channel] = struct{}{}
	}
	return len(s.followers) > 0
}

// listen serves one connection until it fails or is not needed.
func (s *subscriber) listen() error {
	ctx, fail := context.WithCancelCause(s.log.life)
	conn := s.log.client.SSubscribe(ctx)
	var group sync.WaitGroup
	err := within(ctx, silenceLimit, func(ctx context.Context) error { return conn.SSubscribe(ctx, s.echo) })
	if err == nil {
		group.Go(func() { fail(s.receive(ctx, conn)) })
		group.Go(func() { fail(s.sendEchoes(ctx)) })
		err = s.sendChanges(ctx, conn)
	}
	fail(err)
	_ = conn.Close()
	group.Wait()
	return context.Cause(ctx)
}

func within(ctx context.Context, limit time.Duration, do func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return do(ctx)
}

func (s *subscriber) sendChanges(ctx context.Context, conn *redis.PubSub) error {
	for {
		add, drop, err := s.takeChanges()
		if err == nil && len(add) > 0 {
			err = conn.SSubscribe(ctx, add...)
		}
		if err == nil && len(drop) > 0 {
			err = conn.SUnsubscribe(ctx, drop...)
		}
		if err != nil {
			return err
		}
		select {
		case <-s.wake:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *subscriber) takeChanges() (add, drop []string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.followers) == 0 {
		return nil, nil, errIdle
	}
	for channel := range s.changed {
		if s.followers[channel] != nil {
			add = append(add, channel)
		} else {
			drop = append(drop, channel)
		}
	}
	clear(s.changed)
	return add, drop, nil
}

func (s *subscriber) sendEchoes(ctx context.Context) error {
	for {
		select {
		case <-time.After(echoEvery):
		case <-ctx.Done():
			return nil
		}
		expected := s.subscribed(s.echo)
		// If the call fails, receive hears nothing, and gives up by itself.
		if heard, err := s.log.echo(ctx, s.echo); err == nil && expected && !heard {
			return errElsewhere
		}
	}
}

// echo publishes to a channel, and reports whether the server has a subscriber to it.
func (l *Log) echo(ctx context.Context, channel string) (heard bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, beatTimeout)
	defer cancel()
	reply, err := l.run(ctx, quick, echoScript, []string{channel})
	return err == nil && reply[0] != "0", err
}

func (s *subscriber) receive(ctx context.Context, conn *redis.PubSub) error {
	for {
		received, err := conn.ReceiveTimeout(ctx, silenceLimit)
		if err != nil {
			return err
		}
		switch m := received.(type) {
		case *redis.Message:
			s.notify(m.Channel, parseBatch(m.Payload))
		case *redis.Subscription:
			if m.Kind == "ssubscribe" {
				s.confirm(m.Channel)
			} else if m.Channel == s.echo {
				return errElsewhere // Redis drops a slot's subscribers when the slot moves
			}
		}
	}
}

func (s *subscriber) confirm(channel string) {
	s.mu.Lock()
	if channel == s.echo || s.followers[channel] != nil {
		s.confirmed[channel] = true
	}
	s.mu.Unlock()
	s.notify(channel, roomlog.Batch{})
}

// notify holds the lock, so that nothing reaches a follower once it has stopped.
func (s *subscriber) notify(channel string, batch roomlog.Batch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f := s.followers[channel]; f != nil {
		f.notify(batch)
	}
}

// parseBatch reads "SEQ HASH DATA". Anything else is the zero Batch, which says to read the log.
func parseBatch(message string) roomlog.Batch {
	number, rest, _ := strings.Cut(message, " ")
	hash, data, whole := strings.Cut(rest, " ")
	seq, err := strconv.ParseUint(number, 10, 64)
	if err != nil || !whole {
		return roomlog.Batch{}
	}
	return roomlog.Batch{Position: roomlog.Position{Seq: seq, Hash: strings.Clone(hash)}, Data: []byte(data)}
}

package redislog

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

const (
	// callTimeout bounds every round trip, and so how long a frozen node delays finding its successor.
	callTimeout = 3 * time.Second
	// laneDepth bounds a pipeline, and so too what a lane holds while Redis is away.
	laneDepth = 1024
)

// A lane carries the calls of one class to one node. Those that arrive while a pipeline is under way
// share the next, so a busy instance makes few round trips, and a frozen node holds up only its own.
type laneKey struct {
	class class
	node  string
}

type class int

const (
	quick class = iota // what a room does every tick
	bulky              // checkpoints and records, which may run to megabytes
	pulse              // beats, whose round trip sets the clock
)

type call struct {
	ctx    context.Context
	script *script
	keys   []string
	args   []any
	reply  *redis.Cmd
	done   chan struct{}
}

// run runs a script, and returns its list or its refusal.
func (l *Log) run(ctx context.Context, class class, script *script, keys []string, args ...any) ([]string, error) {
	c := &call{ctx: ctx, script: script, keys: keys, args: args, done: make(chan struct{})}
	if err := l.await(class, c); err != nil {
		return nil, roomlog.Unavailable(fmt.Errorf("redis: %w", err))
	}
	return parseReply(c.reply.Val())
}

func (l *Log) await(class class, c *call) error {
	lane, err := l.lane(c.ctx, class, c.keys[0])
	if err != nil {
		return err
	}
	for {
		select {
		case lane <- c:
			lane = nil
		case <-c.done:
			return c.reply.Err()
		case <-c.ctx.Done():
			return c.ctx.Err()
		case <-l.life.Done():
			return errClosed
		}
	}
}

func (l *Log) lane(ctx context.Context, class class, redisKey string) (chan<- *call, error) {
	key := laneKey{class: class}
	if l.cluster != nil {
		node, err := l.cluster.MasterForKey(ctx, redisKey)
		if err != nil {
			return nil, err
		}
		key.node = node.Options().Addr
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.life.Err() != nil {
		return nil, errClosed
	}
	lane := l.lanes[key]
	if lane == nil {
		lane = make(chan *call, laneDepth)
		l.lanes[key] = lane
		l.workers.Go(func() { l.drive(lane) })
	}
	return lane, nil
}

func (l *Log) drive(lane <-chan *call) {
	var calls []*call
	for {
		select {
		case c := <-lane:
			calls = append(calls, c)
		case <-l.life.Done():
			return
		}
		runtime.Gosched() // rooms tick together, so let the others queue their calls
		for range len(lane) {
			calls = append(calls, <-lane)
		}
		l.send(calls)
		clear(calls)
		calls = calls[:0]
	}
}

func (l *Log) send(calls []*call) {
	calls = slices.DeleteFunc(calls, func(c *call) bool { return c.ctx.Err() != nil })
	ctx, cancel := context.WithDeadline(context.Background(), lastDeadline(calls))
	defer cancel()
	if cold := l.pipeline(ctx, calls, false); len(cold) > 0 {
		l.pipeline(ctx, cold, true)
	}
}

func lastDeadline(calls []*call) (last time.Time) {
	for _, c := range calls {
		deadline, ok := c.ctx.Deadline()
		if !ok {
			deadline = time.Now().Add(callTimeout)
		}
		if deadline.After(last) {
			last = deadline
		}
	}
	return last
}

// pipeline answers the calls, but for those whose script Redis lacks, which it returns.
func (l *Log) pipeline(ctx context.Context, calls []*call, withSource bool) (cold []*call) {
	pipe := l.client.Pipeline()
	for _, c := range calls {
		if withSource {
			c.reply = pipe.Eval(ctx, c.script.source, c.keys, c.args...)
		} else {
			c.reply = pipe.EvalSha(ctx, c.script.sha, c.keys, c.args...)
		}
	}
	if _, err := pipe.Exec(ctx); err != nil && l.cluster != nil {
		l.cluster.ReloadState(ctx) // a dead node sends no redirect to its successor
	}
	for _, c := range calls {
		if !withSource && redis.HasErrorPrefix(c.reply.Err(), "NOSCRIPT") {
			cold = append(cold, c)
		} else {
			close(c.done)
		}
	}
	return cold
}

package redislog

import (
	"context"
	"maps"
	"strconv"
	"sync"
	"time"
)

const (
	beatEvery   = 500 * time.Millisecond
	beatTimeout = 2 * time.Second
	// deadAfter is how long an instance must be silent while this one is in touch with Redis.
	deadAfter = 3 * time.Second
	// touchGap is the longest pause between two of our own beats that counts as being in touch.
	touchGap = 2 * time.Second
	// strangerMemory is how long a question about an unknown instance is remembered.
	strangerMemory = time.Hour
)

// The signs of a beat.
const (
	running = 1
	closing = -1
)

// A roll is what one beat learned: Redis's time, and each instance's last beat.
type roll struct {
	sent, received time.Time // by the local clock
	time           time.Time
	knewUs         bool             // false if Redis has lost the beats
	beats          map[string]int64 // in milliseconds, negative once closed
}

// presence judges who is alive. Silence counts only while this instance could have heard, or else
// every instance would find the others dead after an outage.
type presence struct {
	mu        sync.Mutex
	last      roll
	inTouch   time.Time            // since when, by the local clock
	strangers map[string]time.Time // when each instance that no roll names was first asked about
	err       error                // of the last beat
}

func (p *presence) observe(r roll) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !r.knewUs || r.received.Sub(p.last.received) > touchGap || r.time.Sub(p.last.time).Abs() > touchGap {
		p.inTouch = r.received
	}
	p.last = r
	maps.DeleteFunc(p.strangers, func(_ string, asked time.Time) bool { return r.sent.Sub(asked) > strangerMemory })
}

func (p *presence) lastSeen(instance string, now time.Time) (at time.Time, alive bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	doubt := now.Sub(p.last.received) > touchGap || p.last.received.Sub(p.inTouch) < deadAfter
	beat, known := p.last.beats[instance]
	if known {
		at = time.UnixMilli(max(beat, -beat))
		return at, beat > 0 && (doubt || p.last.time.Sub(at) < deadAfter)
	}
	// It may have started since the last roll. It beats before it writes, so the next will tell.
	asked, ok := p.strangers[instance]
	if !ok {
		if p.strangers == nil {
			p.strangers = map[string]time.Time{}
		}
		asked, p.strangers[instance] = now, now
	}
	return time.Time{}, doubt || !p.last.sent.After(asked)
}

func (p *presence) lastError() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}

func (p *presence) swapError(err error) (old error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	old, p.err = p.err, err
	return old
}

func (l *Log) keepBeating(ctx context.Context) {
	ticker := time.NewTicker(beatEvery)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
		err := within(ctx, beatTimeout, func(ctx context.Context) error { return l.beat(ctx, running) })
		if ctx.Err() != nil {
			return
		}
		if old := l.presence.swapError(err); err != nil && old == nil {
			l.logger.Error("Redis is away", "error", err)
		} else if err == nil && old != nil {
			l.logger.Info("Redis is back")
		}
	}
}

// beat shows this instance alive or closed, and reads the time and the others' beats.
func (l *Log) beat(ctx context.Context, sign int) error {
	sent := time.Now()
	reply, err := l.run(ctx, pulse, beatScript, l.names.beatKeys(), l.instance, sign)
	if err != nil {
		return err
	}
	r := roll{sent: sent, received: time.Now(), knewUs: reply[1] == "known", beats: map[string]int64{}}
	micros, err := strconv.ParseInt(reply[0], 10, 64)
	for i := 2; err == nil && i+1 < len(reply); i += 2 {
		r.beats[reply[i]], err = strconv.ParseInt(reply[i+1], 10, 64)
	}
	if err != nil {
		return err
	}
	r.time = time.UnixMicro(micros)
	l.clock.observe(r.sent, r.time, r.received)
	l.presence.observe(r)
	return nil
}

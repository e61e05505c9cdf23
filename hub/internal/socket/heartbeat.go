package socket

import (
	"context"
	"time"
)

const (
	// pingEvery keeps a proxy's idle timeout of 60 s at bay. Two periods of silence end a connection.
	pingEvery = 15 * time.Second
	// maxControlFrames is how many pings and pongs a peer may send between two of our pings.
	maxControlFrames = 2000
)

// RTT is the round trip in milliseconds: the longer of the last two measured, or 0 before the first.
func (s *Socket) RTT() int { return int(s.rtt.Load()) }

// Measure takes a fresh round trip in the background, unless it is still waiting for the last.
func (s *Socket) Measure() {
	if !s.measuring.Swap(true) {
		go func() {
			s.ping(context.Background())
			s.measuring.Store(false)
		}()
	}
}

func (s *Socket) ping(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, pingEvery)
	defer cancel()
	start := time.Now()
	if s.ws.Ping(ctx) != nil {
		return false
	}
	rtt := int32(time.Since(start).Milliseconds())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rtt.Store(max(rtt, s.lastRTT))
	s.lastRTT = rtt
	return true
}

func (s *Socket) beat(ctx context.Context) {
	s.heard.Store(false)
	s.controls.Store(0)
	if !s.ping(ctx) && !s.heard.Load() {
		s.Drop("silent")
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.heartbeat != nil {
		s.heartbeat.Reset(pingEvery)
	}
}

// countControl limits the frames that the library handles, and no reader ever sees.
func (s *Socket) countControl() {
	if s.controls.Add(1) > maxControlFrames {
		s.Drop("flood")
	}
}

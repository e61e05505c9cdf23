package redistest

import (
	"context"
	"net"
	"sync"
	"testing"
	"time"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

// A Verdict is what a Proxy does with some bytes.
type Verdict int

// The verdicts.
const (
	Pass      Verdict = iota
	Drop              // the bytes vanish, and the connection goes on
	Cut               // the bytes vanish, and the connection closes
	Silence           // nothing more passes on the connection, which stays open
	LoseReply         // the bytes pass, and the connection closes on the server's next
)

// A Rule judges each read from either side of every connection. Calls come one at a time.
type Rule func(toServer bool, data []byte) Verdict

// A Proxy stands between clients and one server, and passes everything until told otherwise.
type Proxy struct {
	Addr string
	URL  string

	mu    sync.Mutex
	rule  Rule
	delay time.Duration
}

// StartProxy starts a proxy to the server at addr.
func StartProxy(t testing.TB, addr string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	logtest.Must(t, err)
	p := &Proxy{Addr: listener.Addr().String(), URL: "redis://" + listener.Addr().String()}
	ctx, cancel := context.WithCancel(context.Background())
	var group sync.WaitGroup
	group.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			group.Go(func() { p.serve(ctx, client, addr) })
		}
	})
	t.Cleanup(func() {
		cancel()
		_ = listener.Close()
		group.Wait()
	})
	return p
}

// SetRule replaces the rule. Nil passes everything.
func (p *Proxy) SetRule(rule Rule) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.rule = rule
}

// CutOff silences every connection that is used from now until SetRule, as a broken network does.
func (p *Proxy) CutOff() { p.SetRule(func(bool, []byte) Verdict { return Silence }) }

// SetDelay holds up each read from the server for that long.
func (p *Proxy) SetDelay(delay time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.delay = delay
}

// A link is one client's connection through the proxy.
type link struct {
	fate Verdict // Pass, Silence or LoseReply; guarded by Proxy.mu
}

func (p *Proxy) serve(ctx context.Context, client net.Conn, addr string) {
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	defer server.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var l link
	go func() { defer cancel(); p.copy(&l, server, client, true) }()
	go func() { defer cancel(); p.copy(&l, client, server, false) }()
	<-ctx.Done()
}

func (p *Proxy) copy(l *link, to, from net.Conn, toServer bool) {
	buffer := make([]byte, 64<<10)
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		verdict, delay := p.judge(l, toServer, buffer[:n])
		switch verdict {
		case Cut:
			return
		case Drop, Silence:
		case Pass, LoseReply:
			if !toServer {
				time.Sleep(delay)
			}
			if _, err := to.Write(buffer[:n]); err != nil {
				return
			}
		}
	}
}

func (p *Proxy) judge(l *link, toServer bool, data []byte) (Verdict, time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	verdict := Pass
	switch {
	case l.fate == Silence:
		verdict = Silence
	case l.fate == LoseReply && !toServer:
		verdict = Cut
	case p.rule != nil:
		verdict = p.rule(toServer, data)
	}
	if verdict == Silence || verdict == LoseReply {
		l.fate = verdict
	}
	return verdict, p.delay
}

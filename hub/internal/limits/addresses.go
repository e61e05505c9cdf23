// Package limits holds back clients that ask for too much: by room, by address and by connection. One
// address may be a whole school, so nothing here lets one pupil lock the others out.
package limits

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	roomsPerSecond = 1
	codesPerSecond = 2 // wrong room codes
	codeBurst      = 200
	keysPerSecond  = 1 // wrong host keys
	keyBurst       = 10
	cardsPerSecond = 1   // wrong cards
	cardBurst      = 120 // of which the first half cost no wait
	cardWait       = 2 * time.Second
	// maxGuessWait is how long a request waits its turn behind wrong guesses from its address.
	maxGuessWait = 3 * time.Second
	maxKnown     = 2000
	forgetAfter  = 30 * time.Minute
	// maxAddresses bounds memory against a flood from many addresses.
	maxAddresses = 200_000
)

// Addresses tracks what each client address is using. It is safe for concurrent use.
type Addresses struct {
	maxConnections, maxPerAddress, roomBurst int

	mu          sync.Mutex
	byAddress   map[netip.Addr]*address
	connections int
	sweptAt     time.Time
}

type address struct {
	connections               int
	rooms, codes, keys, cards *rate.Limiter
	known                     map[string]bool // the codes of rooms that it has made or been in
	usedAt                    time.Time
}

// NewAddresses allows so many connections in all and from one address, and so many new rooms from
// one address in a burst.
func NewAddresses(maxConnections, maxPerAddress, roomBurst int) *Addresses {
	return &Addresses{
		maxConnections: maxConnections, maxPerAddress: maxPerAddress, roomBurst: roomBurst,
		byAddress: make(map[netip.Addr]*address),
	}
}

// find is called with the lock held.
func (a *Addresses) find(addr netip.Addr) *address {
	now := time.Now()
	found := a.byAddress[addr]
	if found == nil {
		a.sweep(now)
		found = &address{
			rooms: rate.NewLimiter(roomsPerSecond, a.roomBurst),
			codes: rate.NewLimiter(codesPerSecond, codeBurst),
			keys:  rate.NewLimiter(keysPerSecond, keyBurst),
			cards: rate.NewLimiter(cardsPerSecond, cardBurst),
		}
		a.byAddress[addr] = found
	}
	found.usedAt = now
	return found
}

func (a *Addresses) sweep(now time.Time) {
	crowded := len(a.byAddress) >= maxAddresses+a.connections
	if !crowded && now.Sub(a.sweptAt) < time.Minute {
		return
	}
	a.sweptAt = now
	for addr, idle := range a.byAddress {
		if idle.connections == 0 && (crowded || now.Sub(idle.usedAt) > forgetAfter) {
			delete(a.byAddress, addr)
		}
	}
}

// Connect counts a connection until Disconnect, unless there are too many.
func (a *Addresses) Connect(addr netip.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	from := a.find(addr)
	if a.connections >= a.maxConnections || from.connections >= a.maxPerAddress {
		return false
	}
	a.connections++
	from.connections++
	return true
}

// Disconnect undoes Connect.
func (a *Addresses) Disconnect(addr netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.connections--
	a.find(addr).connections--
}

// MayCreate reports whether the address may create a room now, and counts it.
func (a *Addresses) MayCreate(addr netip.Addr) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.find(addr).rooms.Allow()
}

// Knows notes that the address has a room's code by right, so that it is never held back from it.
func (a *Addresses) Knows(addr netip.Addr, code string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	from := a.find(addr)
	if from.known == nil {
		from.known = make(map[string]bool)
	}
	for other := range from.known {
		if len(from.known) < maxKnown {
			break
		}
		delete(from.known, other)
	}
	from.known[code] = true
}

// GuessCode runs try, which reports whether the code was wrong, unless the address has tried too many
// wrong ones. A code that anyone at the address has used always passes.
func (a *Addresses) GuessCode(ctx context.Context, addr netip.Addr, code string, try func() (wrong bool)) bool {
	a.mu.Lock()
	from := a.find(addr)
	known := from.known[code]
	a.mu.Unlock()
	if known {
		try()
		return true
	}
	return guess(ctx, from.codes, try)
}

// GuessKey is GuessCode for the host key. No key passes early: that would tell a guesser at the same
// address which one is right.
func (a *Addresses) GuessKey(ctx context.Context, addr netip.Addr, try func() (wrong bool)) bool {
	a.mu.Lock()
	from := a.find(addr)
	a.mu.Unlock()
	return guess(ctx, from.keys, try)
}

// GuessCard runs try, which reports whether the card was wrong. Once the address has tried too many
// wrong ones, each try waits first. Tries do not queue, so a guesser cannot keep its classmates out.
func (a *Addresses) GuessCard(addr netip.Addr, try func() (wrong bool)) {
	a.mu.Lock()
	from := a.find(addr)
	a.mu.Unlock()
	if from.cards.Tokens() < cardBurst/2 {
		time.Sleep(cardWait)
	}
	if try() {
		from.cards.Allow()
	}
}

// guess charges only for wrong guesses, until they are used up. Then every try waits its turn.
func guess(ctx context.Context, wrongs *rate.Limiter, try func() (wrong bool)) bool {
	if wrongs.Tokens() >= 1 {
		if try() {
			wrongs.Reserve()
		}
		return true
	}
	ctx, cancel := context.WithTimeout(ctx, maxGuessWait)
	defer cancel()
	if wrongs.Wait(ctx) != nil {
		return false
	}
	try()
	return true
}

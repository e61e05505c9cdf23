package limits

import (
	"net/netip"
	"sync"
)

// A Client is whom something is held for: an address, in a room.
type Client struct {
	Room    string
	Address netip.Addr
}

// Shares say how much of something one room, one address and the whole instance may have.
type Shares struct{ Room, Address, All int }

// A Budget counts something that clients make the instance hold. It is safe for concurrent use.
type Budget struct {
	shares Shares

	mu        sync.Mutex
	rooms     map[string]int
	addresses map[netip.Addr]int
	all       int
}

// NewBudget starts with nothing held.
func NewBudget(shares Shares) *Budget {
	return &Budget{shares: shares, rooms: map[string]int{}, addresses: map[netip.Addr]int{}}
}

// An Account is what one request or connection holds of a Budget. It is not safe for concurrent use.
type Account struct {
	budget *Budget
	client Client
	held   int
}

// Open returns an account that holds nothing. Set it to 0 in the end.
func (b *Budget) Open(client Client) Account { return Account{budget: b, client: client} }

// Try is Set, unless other accounts have used up a share. So a share is passed by one account at
// most, and nothing is too big to be had by itself.
func (a *Account) Try(amount int) bool {
	b, c := a.budget, a.client
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.rooms[c.Room]-a.held >= b.shares.Room || b.addresses[c.Address]-a.held >= b.shares.Address || b.all-a.held >= b.shares.All {
		return false
	}
	a.set(amount)
	return true
}

// Set says how much the account holds now.
func (a *Account) Set(amount int) {
	if amount != a.held {
		a.budget.mu.Lock()
		defer a.budget.mu.Unlock()
		a.set(amount)
	}
}

func (a *Account) set(amount int) {
	b, more := a.budget, amount-a.held
	a.held, b.all = amount, b.all+more
	add(b.rooms, a.client.Room, more)
	add(b.addresses, a.client.Address, more)
}

func add[K comparable](counts map[K]int, key K, more int) {
	if counts[key] += more; counts[key] == 0 {
		delete(counts, key)
	}
}

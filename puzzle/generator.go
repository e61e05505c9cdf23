package puzzle

// generator is the source of every scramble, and so can never change. It is a
// feedback shift register with MurmurHash3's finalizer as its mixing step: a few
// lines in any language with 32-bit integers, and 1,024 bits of state where a
// 10x10 board takes 524 to name. It is not cryptographic.
type generator struct {
	words  [32]uint32 // the latest outputs, as a ring
	oldest int
	newest uint32
}

func newGenerator(key string) *generator {
	g := new(generator)
	for _, b := range []byte(key) {
		g.step(uint32(b) + 1) // never 0, which would look like the end of the key
	}
	for range 2 * len(g.words) {
		g.step(0)
	}
	return g
}

// step can be undone given its input, so the state never loses information.
func (g *generator) step(input uint32) uint32 {
	x := g.words[g.oldest] + g.newest + input + 0x9e3779b9
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	x ^= x >> 16
	g.words[g.oldest], g.newest = x, x
	g.oldest = (g.oldest + 1) % len(g.words)
	return x
}

// below returns each of 0 to n-1 with the same chance.
func (g *generator) below(n int) int {
	const span = 1 << 32
	limit := span - span%uint64(n)
	for {
		if x := uint64(g.step(0)); x < limit {
			return int(x % uint64(n))
		}
	}
}

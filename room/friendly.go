package room

import "github.com/sliderace/sliderace/internal/words"

// FriendlyName returns the nth of 5,112 two-word names that are safe for a classroom, such as
// "Brave Otter". No two have the same [NameKey]. Counting up from any n gives all of them before
// one repeats, and neighbours share neither word.
func FriendlyName(n uint64) string { return words.English().FriendlyName(n) }

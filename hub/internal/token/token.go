// Package token makes everything that must be hard to guess: room codes, tokens and seeds.
package token

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base32"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode"

	"github.com/sliderace/sliderace/room"
)

const (
	codeLength = 6
	// codeLetters has no two that look alike on a projector, and no vowels to spell words with.
	codeLetters = "34679CDFHJKMNPRTWXY"
)

// New returns a token of 130 random bits.
func New() string { return rand.Text() }

// Seed returns a seed of 80 random bits, too many to search for the board in a countdown.
func Seed() string { return strings.ToLower(rand.Text()[:16]) }

// Number returns a random number that is not 0.
func Number() uint64 {
	var b [8]byte
	rand.Read(b[:])
	return binary.BigEndian.Uint64(b[:]) | 1<<63
}

// Code returns a room code.
func Code() string { return spell(Number(), codeLength) }

func spell(n uint64, length int) string {
	code := make([]byte, length)
	for i := range code {
		code[i] = codeLetters[n%uint64(len(codeLetters))]
		n /= uint64(len(codeLetters))
	}
	return string(code)
}

// ParseCode puts a code as someone typed it into its own form, and reports whether it could be one.
// Spaces and punctuation count for nothing, and full-width letters and those of other scripts for
// the ones that they look like.
func ParseCode(text string) (string, bool) { return parse(text, codeLength) }

func parse(text string, length int) (string, bool) {
	const longest = 100 // bytes
	isCode := func(code string) bool { return len(code) == length && strings.Trim(code, codeLetters) == "" }
	if isCode(text) || len(text) > longest {
		return text, isCode(text)
	}
	code := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToUpper(r)
		}
		return -1
	}, room.NameKey(strings.Map(latinDigit, text)))
	return code, isCode(code)
}

// latinDigit turns a digit of an Arabic or a Persian keyboard into the one that it stands for.
func latinDigit(r rune) rune {
	if r >= '\u0660' && r <= '\u0669' || r >= '\u06f0' && r <= '\u06f9' {
		return '0' + r%16
	}
	return r
}

// FromKey returns the token that a client's key leads to in the room with this salt.
func FromKey(salt, key string) string {
	mac := hmac.New(sha256.New, []byte(salt))
	mac.Write([]byte(key))
	return base32.StdEncoding.EncodeToString(mac.Sum(nil))[:26]
}

// Hash returns the form in which a token is stored, or "" for no token. Seats are looked up by it,
// so the time of a lookup says nothing about the token.
func Hash(token string) string {
	if token == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(token))
	return base64.RawStdEncoding.EncodeToString(sum[:18])
}

// Matches reports, in constant time, whether the token has this hash.
func Matches(token, hash string) bool {
	return token != "" && subtle.ConstantTimeCompare([]byte(Hash(token)), []byte(hash)) == 1
}

// cardLength makes a card too long to guess at the pace that a server allows.
const cardLength = 8

// Card returns a pupil's card, in the room with this salt. It is worked out, so nothing stores it.
func Card(salt string, pupil, replaced int) string {
	mac := hmac.New(sha256.New, []byte("card "+salt)) // not FromKey's, or a client could ask for a card as its token
	fmt.Fprint(mac, pupil, replaced)
	return spell(binary.BigEndian.Uint64(mac.Sum(nil)), cardLength)
}

// ParseCard is ParseCode for a card.
func ParseCard(text string) (string, bool) { return parse(text, cardLength) }

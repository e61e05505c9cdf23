package classlist

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	unicodeenc "golang.org/x/text/encoding/unicode"

	"github.com/sliderace/sliderace/internal/words"
)

var errEncoding = words.NewError("classList.encoding")

var otherFormats = []struct{ start, id string }{
	{"\xd0\xcf\x11\xe0", "classList.notAList.oldOffice"},
	{"%PDF", "classList.notAList.pdf"},
	{`{\rtf`, "classList.notAList.richText"},
	{"\x89PNG", "classList.notAList.picture"},
	{"\xff\xd8\xff", "classList.notAList.picture"},
	{"GIF8", "classList.notAList.picture"},
}

var (
	markup   = regexp.MustCompile(`(?i)^\s*<(!doctype|\?xml|html|head|meta|body|table|svg)\b`)
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n",
		"\u2029", "\n", "\v", "\n", "\f", "\n", "\ufeff", "", "\x1a", "")
)

// decode returns a text file's contents as UTF-8 with \n for every line end.
func decode(data []byte) (string, error) {
	for _, format := range otherFormats {
		if bytes.HasPrefix(data, []byte(format.start)) {
			return "", words.NewError(format.id)
		}
	}
	if order, ok := utf16Order(data); ok {
		var err error
		if data, err = unicodeenc.UTF16(order, unicodeenc.UseBOM).NewDecoder().Bytes(data); err != nil {
			return "", errEncoding
		}
	}
	text := lineEnds.Replace(strings.TrimRight(string(data), "\x00"))
	controls := count([]byte(text), func(b byte) bool { return b < ' ' && b != '\n' && b != '\t' })
	switch {
	case strings.Contains(text, "\x00") || controls > 2+len(text)/20:
		return "", words.NewError("classList.notAList.binary")
	case markup.MatchString(text):
		return "", words.NewError("classList.notAList.markup")
	case strings.ContainsAny(text, "{[") && json.Valid([]byte(text)):
		return "", words.NewError("classList.notAList.json")
	case utf8.ValidString(text):
		return text, nil
	}
	return decodeLegacy(text)
}

// utf16Order recognises UTF-16 by its mark, or else by the zero half of its ASCII characters.
func utf16Order(data []byte) (unicodeenc.Endianness, bool) {
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := func(side int) bool { return zeros[side] > len(data)/40 && zeros[side] > 4*zeros[1-side] }
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return unicodeenc.LittleEndian, true
	case bytes.HasPrefix(data, []byte("\xfe\xff")) || mostly(0):
		return unicodeenc.BigEndian, true
	}
	return unicodeenc.LittleEndian, mostly(1)
}

// decodeLegacy reads Windows-1252, or the Mac Roman of older Excel if that makes better words.
// Lines that are UTF-8 stay so: lists get pasted together.
func decodeLegacy(text string) (string, error) {
	windows, mac := decodeLines(text, charmap.Windows1252), decodeLines(text, charmap.Macintosh)
	if hasForeignWord(text) {
		return "", errEncoding
	}
	if oddities(mac) < oddities(windows) {
		return mac, nil
	}
	return windows, nil
}

func decodeLines(text string, page *charmap.Charmap) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if utf8.ValidString(line) {
			out.WriteString(line)
			continue
		}
		for _, b := range []byte(line) {
			out.WriteRune(page.DecodeByte(b))
		}
	}
	return out.String()
}

// hasForeignWord looks for four bytes in a row outside ASCII. No western name has them, but nearly
// every word has in the code pages for Cyrillic, Greek, Arabic or Chinese, which look alike.
func hasForeignWord(text string) bool {
	const noBreakSpace = 0xa0
	for line := range strings.Lines(text) {
		if utf8.ValidString(line) {
			continue
		}
		run := 0
		for _, b := range []byte(line) {
			if run++; b < utf8.RuneSelf || b == noBreakSpace {
				run = 0
			}
			if run == 4 {
				return true
			}
		}
	}
	return false
}

// oddities counts what a wrong code page leaves in words: symbols, and capitals after small letters.
func oddities(text string) int {
	n, last := 0, ' '
	for _, r := range text {
		switch {
		case r < utf8.RuneSelf || strings.ContainsRune("’‘“”´–\u00a0", r):
		case unicode.IsUpper(r) && unicode.IsLower(last), !unicode.IsLetter(r) && unicode.IsLetter(last):
			n++
		}
		last = r
	}
	return n
}

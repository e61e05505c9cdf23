package room

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"github.com/sliderace/sliderace/internal/words"
)

const (
	maxNameLength = 48 // code points, so 192 bytes at most
	// maxRawNameBytes bounds the work of tidying, which grows faster than the text.
	maxRawNameBytes = 2048

	// Vietnamese and Yoruba put two accents on a letter; Burmese and Tibetan stack four signs.
	maxAccents      = 2
	maxStackedMarks = 4

	nonJoiner = '\u200c'
	joiner    = '\u200d'
	blackFlag = '\U0001f3f4'
	cancelTag = '\U000e007f'
)

var (
	errNameEmpty = words.NewError("refusal.name.empty")
	errNameLong  = words.NewError("refusal.name.long", "count", maxNameLength)
)

// TidyName returns a racer's name as it is shown and stored: composed (NFC), with single spaces,
// and without control characters, direction overrides, invisible characters or piles of accents.
// Any script is welcome. It fails, with a message fit to show, unless 1 to 48 code points remain.
// Tidying a tidy name changes nothing.
func TidyName(raw string) (string, error) {
	if len(raw) > maxRawNameBytes {
		return "", errNameLong
	}
	// Dropping a character can let its neighbours compose, or strand a joiner: repeat until settled.
	name := raw
	for before := ""; name != before; {
		before = name
		name = strings.Join(strings.Fields(keepVisible(norm.NFC.String(name))), " ")
	}
	switch {
	case name == "":
		return "", errNameEmpty
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", errNameLong
	}
	return name, nil
}

// keepVisible drops every character that neither shows nor shapes its neighbours.
func keepVisible(text string) string {
	var kept []rune
	for runes := []rune(text); len(runes) > 0; runes = runes[1:] {
		r, last := runes[0], ' '
		if len(kept) > 0 {
			last = kept[len(kept)-1]
		}
		switch {
		case isGap(r):
			kept = append(kept, ' ')
		case r == blackFlag:
			n := flagTags(runes[1:])
			kept = append(kept, runes[:n+1]...)
			runes = runes[n:]
		case r == joiner || r == nonJoiner:
			if joins(last, r, runes[1:]) {
				kept = append(kept, r)
			}
		case unicode.Is(unicode.Variation_Selector, r):
			if hasVariants(last) {
				kept = append(kept, r)
			}
		case isInvisible(r):
		case !unicode.IsMark(r) || markFits(kept, r):
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// isGap reports whether r shows as a space. The blank Braille cell and the null notehead do.
func isGap(r rune) bool {
	return unicode.IsSpace(r) || r == '\u2800' || r == '\U0001d159'
}

func isInvisible(r rune) bool {
	return r == utf8.RuneError || r == '\ufffc' || unicode.In(r,
		unicode.Cc, unicode.Cf, unicode.Co, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

func isEmoji(r rune) bool {
	return r >= 0x2190 && r <= 0x2bff || r >= 0x1f000 && r <= 0x1faff
}

// isShaped reports whether r belongs to a script whose letters change shape beside a joiner.
func isShaped(r rune) bool {
	const arabic, afterSinhala = 0x0600, 0x0e00 // between them: Syriac, N'Ko and the Indic scripts
	inScript := r >= arabic && r < afterSinhala ||
		unicode.In(r, unicode.Myanmar, unicode.Khmer, unicode.Mongolian)
	return inScript && unicode.In(r, unicode.L, unicode.M)
}

// joins reports whether the joiner r does any work between last and rest.
func joins(last, r rune, rest []rune) bool {
	if isShaped(last) {
		// Malayalam and Marathi can end a word with a virama and a joiner.
		return unicode.IsMark(last) || len(rest) > 0 && isShaped(rest[0])
	}
	return r == joiner && (isEmoji(last) || last == '\ufe0f') && len(rest) > 0 && isEmoji(rest[0])
}

// hasVariants reports whether a variation selector after r can choose another glyph for it.
func hasVariants(r rune) bool {
	return isEmoji(r) || strings.ContainsRune("#*0123456789‼⁉ℹ〰〽", r) ||
		unicode.In(r, unicode.So, unicode.Han) || unicode.Is(unicode.Mongolian, r) && unicode.IsLetter(r)
}

// flagTags counts the tag characters that turn a black flag into that of a region such as Wales.
func flagTags(runes []rune) int {
	const firstTag, longest = '\U000e0030', 7
	for i, r := range runes[:min(len(runes), longest)] {
		if r == cancelTag && i > 0 {
			return i + 1
		}
		if r < firstTag || r >= cancelTag {
			break
		}
	}
	return 0
}

// markFits reports whether the last letter of kept has room for one more mark.
func markFits(kept []rune, mark rune) bool {
	limit := maxStackedMarks
	if isAccent(mark) {
		limit = maxAccents
	}
	for i := len(kept) - 1; i >= 0 && limit > 0; i-- {
		switch r := kept[i]; {
		case r == mark:
			return false
		case unicode.Is(unicode.Mc, r): // stands beside its letter, and adds no height
		case unicode.IsMark(r):
			limit--
		case r != joiner && r != nonJoiner:
			return r != ' '
		}
	}
	return false
}

// isAccent reports whether a mark is one of those that go on the letters of any script.
func isAccent(mark rune) bool {
	const arabicFirst, arabicLast = 0x064b, 0x0670
	return unicode.Is(unicode.Inherited, mark) && (mark < arabicFirst || mark > arabicLast)
}

// NameKey returns a text that is equal for names that look the same: those that differ only in
// letter case, width, the kind or number of spaces, invisible characters, or look-alike letters
// from another script. Accents count, and no two ASCII letters or digits are ever taken for each
// other, so José and Jose, or Ali and All, can share a room. The key is not for showing.
func NameKey(name string) string {
	plain := strings.Map(plainRune, norm.NFKD.String(strings.Map(plainRune, name)))
	words := strings.Fields(plain)
	for i, word := range words {
		mixed := strings.ContainsFunc(word, isASCIILetter)
		words[i] = strings.Map(func(r rune) rune { return letterKey(r, mixed) }, word)
	}
	// Turkish İ decomposes to I and a dot, which a small i has already.
	return norm.NFC.String(strings.ReplaceAll(strings.Join(words, " "), "i\u0307", "i"))
}

// plainRune drops what is invisible, and gives all spaces, dashes and apostrophes one form each.
func plainRune(r rune) rune {
	switch {
	case isGap(r):
		return ' '
	case isInvisible(r):
		return -1
	case unicode.Is(unicode.Pd, r) || r == '−':
		return '-'
	case strings.ContainsRune("‘’ʼʻ`´′", r):
		return '\''
	}
	return r
}

// letterKey maps r to the small letter that it looks like. Greek ν looks like v and its capital
// like N. Among Latin letters the shape decides; elsewhere the capital does, so case never matters.
func letterKey(r rune, amongLatin bool) rune {
	upper := unicode.ToUpper(r)
	lower := unicode.ToLower(upper)
	if lower < utf8.RuneSelf {
		return lower
	}
	if unicode.In(r, unicode.Arabic, unicode.Han, unicode.Katakana) {
		if twin, ok := lookAlike(r); ok && twin >= utf8.RuneSelf {
			return twin
		}
	}
	if !unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek, unicode.Armenian, unicode.Cherokee, unicode.Lisu) {
		return lower
	}
	shapes := []rune{r, upper, lower}
	if !amongLatin {
		shapes = shapes[1:]
	}
	for _, shape := range shapes {
		twin, ok := lookAlike(shape)
		if twin == 'l' && unicode.IsUpper(shape) {
			return 'i' // Unicode files every capital I under l
		}
		if ok && isASCIILetter(twin) {
			return unicode.ToLower(twin)
		}
	}
	return lower
}

// lookAlike returns the single letter under which Unicode's table of confusables files r.
func lookAlike(r rune) (rune, bool) {
	skeleton := confusables.Skeleton(string(r))
	twin, size := utf8.DecodeRuneInString(skeleton)
	return twin, size == len(skeleton) && unicode.IsLetter(twin)
}

func isASCIILetter(r rune) bool {
	return r < utf8.RuneSelf && unicode.IsLetter(r)
}

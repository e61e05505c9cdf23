package classlist

import (
	"bytes"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/wlynxg/chardet"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/sliderace/sliderace/internal/words"
)

var errEncoding = words.NewError("classList.encoding")

var otherFormats = map[string]string{
	"\xd0\xcf\x11\xe0": "classList.notAList.oldOffice",
	"%PDF":             "classList.notAList.pdf",
	`{\rtf`:            "classList.notAList.richText",
	"\x89PNG":          "classList.notAList.picture",
	"\xff\xd8\xff":     "classList.notAList.picture",
	"GIF8":             "classList.notAList.picture",
}

var (
	markup   = regexp.MustCompile(`(?i)^\s*<(!doctype|\?xml|html|head|meta|body|table|svg)\b`)
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u0085", "\n", "\u2028", "\n",
		"\u2029", "\n", "\v", "\n", "\f", "\n", "\ufeff", "", "\x1a", "")
)

// sample is what chardet is shown of a file. It takes no emoji for UTF-8, so each becomes a shorter
// sign; and it is sure of UTF-8 only from the sixth letter outside ASCII, where a class may have one.
func sample(data []byte) []byte {
	return bytes.Repeat(bytes.ReplaceAll(data, []byte("\xf0\x9f"), []byte("\xe2")), min(6, MaxBytes/len(data)))
}

// readText returns a text file's rows, and the name of the encoding that it was read in.
func readText(data []byte, charset string) ([]Row, string, error) {
	for mark, id := range otherFormats {
		if bytes.HasPrefix(data, []byte(mark)) {
			return nil, "", words.NewError(id)
		}
	}
	if charset == "" {
		charset = strings.TrimSuffix(chardet.Detect(sample(data)).Charset, "-SIG")
	}
	encoding, err := htmlindex.Get(charset)
	if err != nil {
		return nil, "", errEncoding
	}
	data, _ = encoding.NewDecoder().Bytes(data) // what it cannot read becomes U+FFFD
	text := lineEnds.Replace(strings.TrimRight(string(data), "\x00"))
	controls := count([]byte(text), func(b byte) bool { return b < ' ' && b != '\n' && b != '\t' })
	switch {
	case strings.Contains(text, "\x00") || controls > 2+len(text)/20:
		return nil, "", words.NewError("classList.notAList.binary")
	case markup.MatchString(text):
		return nil, "", words.NewError("classList.notAList.markup")
	case strings.ContainsAny(text, "{[") && json.Valid([]byte(text)):
		return nil, "", words.NewError("classList.notAList.json")
	}
	rows, err := splitText(text)
	return rows, strings.ToLower(charset), err
}

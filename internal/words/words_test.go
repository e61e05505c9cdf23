package words

import (
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func TestAPhraseIsPutIntoWords(t *testing.T) {
	polish := &Language{tag: language.Polish, texts: map[string]string{}}
	polish.add("", map[string]any{"test": map[string]any{
		"moves_one": "{{count}} ruch", "moves_few": "{{count}} ruchy", "moves_other": "{{count}} ruchów",
		"row": "{{name}}: {{cause}}", "untranslated": "",
	}})
	for want, phrase := range map[string]Phrase{
		"1 ruch":                     Say("test.moves", "count", 1),
		"22 ruchy":                   Say("test.moves", "count", 22),
		"2000000 ruchów":             Say("test.moves", "count", 2e6),
		"{{cause}}: 3 ruchy":         Say("test.row", "name", "{{cause}}", "cause", Say("test.moves", "count", 3)),
		"Only the host can do that.": Say("refusal.notHost"),
		"test.untranslated":          Say("test.untranslated"),
	} {
		if got := polish.Render(phrase); got != want {
			t.Errorf("%v is %q, not %q", phrase, got, want)
		}
	}
}

func TestAnyWishThatNoLanguageFitsGetsEnglish(t *testing.T) {
	for _, wanted := range []string{"", "tlh", "en-GB,en;q=0.9", ";;;", strings.Repeat("a-", 9999)} {
		if got := Match(wanted); got != English() {
			t.Errorf("%.20q gets %s", wanted, got.Tag())
		}
	}
}

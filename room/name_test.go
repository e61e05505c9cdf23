package room_test

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/sliderace/sliderace/room"
)

var namesKeptWhole = []string{
	"Ada", "José O'Neill-Ruiz", "Nguyễn Thị Ngọc", "Ọ\u0300ṣun", "李明", "김민준", "Дмитрий", "مُحَمَّد",
	"علی\u200cرضا", "ශ්\u200dරී", "അവന്\u200d", "र\u094d\u200dया", "လျှို့", "ကျော်", "བསྒྲུབས", "น้ำผึ้ง", "葛\U000e0100城",
	"👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "❤\ufe0f", "1\ufe0f\u20e3", "🇳🇿",
	"🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
	"<b>=1+1</b>", strings.Repeat("é", 48),
}

var namesTidied = map[string]string{
	"  Ada \t\n Lovelace\u00a0":                     "Ada Lovelace",
	"Jose\u0301":                                    "José",
	"Jose\u200b\u0301":                              "José",
	"\u202eAda\u202c\u2066":                         "Ada",
	"A\u200dd\u200ca\u00ad\ufeff\ufe0f":             "Ada",
	"A\x1b[2Jda\x00\u009b":                          "A[2Jda",
	"Ada\u3164\u2800\u115f":                         "Ada",
	"A\xffda\ue000":                                 "Ada",
	"Ada\U000e0061\U000e007f":                       "Ada",
	"\u0301Ada \u0301":                              "Ada",
	"🚀\u200d":                                       "🚀",
	"x\u0300\u0301\u0302\u0303\u0304y":              "x\u0300\u0301y",
	"ก" + strings.Repeat("\u0e49", 200):             "ก\u0e49",
	"क" + strings.Repeat("\u094d\u200d", 200) + "ष": "क\u094d\u200dष",
}

func TestTidyNameKeepsEveryScriptWhole(t *testing.T) {
	for _, name := range namesKeptWhole {
		got, err := room.TidyName(name)
		if err != nil || len(got) != len(name) {
			t.Errorf("TidyName(%+q) = %+q, %v", name, got, err)
		}
	}
}

func TestTidyNameDropsWhatDoesNotShow(t *testing.T) {
	for raw, want := range namesTidied {
		if got, err := room.TidyName(raw); got != want || err != nil {
			t.Errorf("TidyName(%+q) = %+q, %v; want %+q", raw, got, err, want)
		}
	}
}

func TestTidyNameSaysWhyItRefuses(t *testing.T) {
	for raw, want := range map[string]string{
		"":                                   "at least one",
		" \u200b\u3164\u0301":                "at least one",
		strings.Repeat("a", 49):              "48 letters or fewer",
		"a" + strings.Repeat("\u0301", 8000): "48 letters or fewer",
	} {
		if _, err := room.TidyName(raw); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("TidyName(%+q): %v, want %q", raw, err, want)
		}
	}
}

func TestNamesShareAKeyOnlyIfTheyLookTheSame(t *testing.T) {
	groups := [][]string{
		{"Ada", "ADA", "Ａｄａ", "\u0410d\u0430", "\u0391da", "A\u200dda", "𝐀𝐝𝐚", " ada "},
		{"Ada Lee", "ada\u00a0 lee"},
		{"Bob", "\u0412\u041e\u0412", "B\u03bfb"},
		{"Kevin", "Ke\u03bdin", "Kev\u0456n", "KEV\u0406N"},
		{"Νίκος", "ΝΊΚΟΣ", "νίκος"},
		{"Вова", "вова", "ВОВА"},
		{"İpek", "ipek", "IPEK"},
		{"Zoë", "Zo\u0451", "Zoe\u0308"},
		{"O'Neil-Li", "O’Neil–Li", "O´Neil‑Li"},
		{"عل\u064a", "عل\u06cc"},
		{"❤", "❤\ufe0f"},
		{"Ana"}, {"Anna"}, {"José"}, {"Jose"}, {"Ali"}, {"All"}, {"Marn"}, {"Mam"}, {"Li Na"}, {"Lina"},
		{"Racer 1"}, {"Racer 10"}, {"Racer l"}, {"Søren"}, {"Soren"}, {"Нина"}, {"Nina"}, {"Инна"},
		{"Маша"}, {"Миша"}, {"ดาว"}, {"คาว"}, {"李明"}, {"李朋"}, {"민준"}, {"민주"}, {"حسن"}, {"حسين"},
	}
	owners := map[string]string{}
	for _, group := range groups {
		key := room.NameKey(group[0])
		if other, taken := owners[key]; taken {
			t.Errorf("%q and %q share a key", other, group[0])
		}
		owners[key] = group[0]
		for _, name := range group[1:] {
			if got := room.NameKey(name); got != key {
				t.Errorf("NameKey(%+q) = %+q, want %+q", name, got, key)
			}
		}
	}
}

func FuzzTidyName(f *testing.F) {
	for _, name := range namesKeptWhole {
		f.Add(name)
	}
	for raw := range namesTidied {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		name, err := room.TidyName(raw)
		if err != nil {
			return
		}
		harmful := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
		if !utf8.ValidString(name) || len(name) > 192 || strings.ContainsFunc(name, harmful) {
			t.Errorf("TidyName(%+q) = %+q", raw, name)
		}
		if again, _ := room.TidyName(name); again != name {
			t.Errorf("%+q tidies again to %+q", name, again)
		}
		if room.NameKey(name) == "" {
			t.Errorf("%+q has an empty key", name)
		}
	})
}

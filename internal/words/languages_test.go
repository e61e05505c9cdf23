package words

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
)

func TestEveryLanguageHasTheEnglishIDsWithTheirArguments(t *testing.T) {
	english := arguments(English())
	for _, l := range All() {
		own := arguments(l)
		for id, want := range english {
			if names, has := own[id]; !has {
				t.Errorf("%s lacks %s", l.Tag(), id)
			} else if !slices.Equal(names, want) {
				t.Errorf("in %s, %s takes %v; in English, %v", l.Tag(), id, names, want)
			}
		}
		for id := range own {
			if _, has := english[id]; !has {
				t.Errorf("%s has %s, which English lacks", l.Tag(), id)
			}
		}
	}
}

func TestATextWithFormsHasOneForEveryCount(t *testing.T) {
	for _, l := range All() {
		for key, text := range l.texts {
			suffix := pluralSuffix.FindStringSubmatch(key)
			if suffix == nil {
				continue
			}
			rules, id := plural.Cardinal, ID(key)
			if suffix[1] != "" {
				rules = plural.Ordinal
			}
			lacking, counts := map[string]bool{}, 0
			for count := range 200 {
				form := id + suffix[1] + pluralSuffixes[rules.MatchPlural(l.tag, count, 0, 0, 0, 0)]
				if l.texts[form] == "" {
					lacking[form] = true
				}
				if form == key {
					counts++
				}
			}
			switch {
			case len(lacking) > 0:
				t.Errorf("%s lacks %v", l.Tag(), slices.Sorted(maps.Keys(lacking)))
			case l.texts[id] != "":
				t.Errorf("in %s, %s is never used, since there is %s", l.Tag(), key, id)
			case counts > 2 && !strings.Contains(text, "{{count}}") && strings.Contains(English().texts[id+"_one"], "{{count}}"):
				t.Errorf("in %s, %s serves %d counts, and does not say which", l.Tag(), key, counts)
			}
		}
	}
}

func TestAMissingTextFallsBackToEnglishWithAllItsForms(t *testing.T) {
	partial := &Language{tag: Find("zh-Hans").tag, texts: map[string]string{"score.moves_other": "{{count}} 步"}}
	texts := partial.Texts()
	for key, want := range map[string]string{
		"score.moves_other": "{{count}} 步", "score.moves_one": "", "score.points_one": "{{count}} point", "dialog.close": "Close",
	} {
		if texts[key] != want {
			t.Errorf("%s is %q, want %q", key, texts[key], want)
		}
	}
	got := []string{partial.Text("score.moves", "count", 1), partial.Text("score.points", "count", 1), partial.FriendlyName(0)}
	if want := []string{"1 步", "1 point", "Agile Alpaca"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDirectionsAndDecimalSeparators(t *testing.T) {
	for tag, want := range map[string]string{"en": "ltr .", "es": "ltr ,", "fr": "ltr ,", "de": "ltr ,", "pt": "ltr ,", "zh-Hans": "ltr .", "ar": "rtl ."} {
		if got := Find(tag).Direction() + " " + Find(tag).DecimalSeparator(); got != want {
			t.Errorf("%s has %q, want %q", tag, got, want)
		}
	}
}

func TestEveryAdjectiveHasAFormForEachGender(t *testing.T) {
	for _, l := range All() {
		genders := strings.Count(l.texts["names.animals"], "|") + 1
		for _, forms := range l.nameParts.adjectives {
			if len(forms) != 1 && len(forms) != genders {
				t.Errorf("%s has animals of %d genders, and the adjective %v", l.Tag(), genders, forms)
			}
		}
	}
}

func TestAnAdjectiveAgreesWithItsAnimal(t *testing.T) {
	l := &Language{texts: map[string]string{"names.pattern": "{{animal}} {{adjective}}", "names.animals": "Oso | Foca Nutria", "names.adjectives": "Listo/Lista Veloz"}}
	l.nameParts = l.readNameParts()
	var got []string
	for n := range uint64(6) {
		got = append(got, l.FriendlyName(n))
	}
	slices.Sort(got)
	if want := []string{"Foca Lista", "Foca Veloz", "Nutria Lista", "Nutria Veloz", "Oso Listo", "Oso Veloz"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownTagDoesNotHideTheOthers(t *testing.T) {
	for _, wanted := range []string{"de,xx;q=0.1", "xx,fr;q=0.5,de;q=0.9"} {
		if got := Match(wanted).Tag(); got != "de" {
			t.Errorf("%q gets %s", wanted, got)
		}
	}
}

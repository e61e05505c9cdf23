package compat

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These stand in a conversation for values that differ each time.
const (
	anyNumber = "<number>"
	anyText   = "<text>"
)

// A variable stands for a random value, which must be the same wherever it appears.
var variable = regexp.MustCompile(`^<\w+ \d+>$`)

// bindings are the values of the variables that have appeared.
type bindings map[string]string

func (b bindings) fill(text string) string {
	for name, value := range b {
		text = strings.ReplaceAll(text, name, value)
	}
	return text
}

// compare lists where got lacks what was recorded. An object may have gained fields, and a row, which
// is a list within a list, may have gained elements at its end.
func (b bindings) compare(path string, was, got any) (differences []string) {
	switch was := was.(type) {
	case object:
		if got, ok := got.(object); ok {
			for _, key := range slices.Sorted(maps.Keys(was)) {
				differences = append(differences, b.compare(path+"."+key, was[key], got[key])...)
			}
			return differences
		}
	case []any:
		if got, ok := got.([]any); ok && (len(got) == len(was) || len(got) > len(was) && strings.HasSuffix(path, "]")) {
			for i := range was {
				differences = append(differences, b.compare(fmt.Sprintf("%s[%d]", path, i), was[i], got[i])...)
			}
			return differences
		}
	case string:
		text, _ := got.(string)
		if variable.MatchString(was) && b[was] == "" && text != "" {
			b[was] = text
		}
		if _, isNumber := got.(float64); was == anyNumber && isNumber || was == anyText && text != "" || got == b.fill(was) {
			return nil
		}
	default:
		if was == got {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v, and is %v", path, was, got)}
}

func TestOnlyAdditionsPassTheComparison(t *testing.T) {
	for _, c := range []struct {
		was, got string
		passes   bool
	}{
		{`{"a":1}`, `{"a":1,"b":2}`, true},
		{`{"a":1}`, `{"a":2}`, false},
		{`{"a":1}`, `{"a":"1"}`, false},
		{`{"a":false}`, `{}`, false},
		{`{"a":""}`, `{}`, false},
		{`{"a":[]}`, `{"a":null}`, false},
		{`{"a":[1]}`, `{"a":[1,2]}`, false},
		{`{"a":[[1]]}`, `{"a":[[1,2]]}`, true},
		{`{"a":[[1,2]]}`, `{"a":[[1]]}`, false},
		{`{"a":"<number>","b":"<text>"}`, `{"a":7,"b":"x"}`, true},
		{`{"a":"<number>"}`, `{"a":"7"}`, false},
		{`{"a":"<text>"}`, `{}`, false},
		{`{"a":"<room 1>","b":"/r/<room 1>"}`, `{"a":"X","b":"/r/X"}`, true},
		{`{"a":"<room 1>","b":"<room 1>"}`, `{"a":"X","b":"Y"}`, false},
	} {
		var was, got any
		must(t, json.Unmarshal([]byte(c.was), &was))
		must(t, json.Unmarshal([]byte(c.got), &got))
		if differences := (bindings{}).compare("", was, got); (differences == nil) != c.passes {
			t.Errorf("%s against %s: got %q", c.got, c.was, differences)
		}
	}
}

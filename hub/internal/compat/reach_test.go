package compat

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// unrecordable are the lines of the surface that no conversation can have, nor anything within them.
// Other tests have them.
var unrecordable = []string{
	// A message's wording may get better, and with it the phrases that it is made from.
	"json phrase", "json result.flagPhrases", "message server error.phrase", "answer POST /api/rooms/{code}/roster/preview 200.problem.phrase",
	// These take a log that fails.
	"message server storage", "answer GET /api/rooms/{code}/results 200.missing",
	// These come when a search has ended, and half a minute after the host has left.
	"answer POST /api/par 200.moves", "answer POST /api/par 200.letters",
	"answer GET /api/rooms/{code}/rounds/{round}/par 200.moves", "answer GET /api/rooms/{code}/rounds/{round}/par 200.letters",
	"json header.hostAway",
	// This takes a list of 64 KiB.
	"answer POST /api/rooms/{code}/roster/preview 200.table.moreRows",
}

// Replays pass through package hubtest. So all that is described is both sent by a real hub, and promised.
func TestTheConversationsReachAllThatIsDescribed(t *testing.T) {
	t.Parallel()
	r := reach{readDescriptions(t), http.NewServeMux(), map[any]bool{nil: true}}
	for route := range r.operations {
		r.routes.Handle(route, http.NotFoundHandler())
	}
	for _, path := range slices.Concat(glob(t, "testdata/conversations/*.jsonl"), glob(t, "testdata/stored/*/*.jsonl")) {
		for _, s := range parseSteps(t, read(t, path)) {
			switch {
			case s.Ask != "":
				r.exchange(t, s)
			case s.Sends != nil:
				r.message("client", decoded(s.Sends))
			case s.Gets != nil:
				r.message("server", s.Gets)
			}
		}
	}
	var unreached []string
	for line, part := range r.parts() {
		if !r.reached[part] && !slices.ContainsFunc(unrecordable, func(start string) bool { return strings.HasPrefix(line+".", start+".") }) {
			unreached = append(unreached, line)
		}
	}
	if slices.Sort(unreached); unreached != nil {
		t.Errorf("no conversation has these; add a script, and %s\n%s", howToRecord, lines(unreached))
	}
}

// A reach notes the parts of the descriptions that traffic has.
type reach struct {
	*descriptions
	routes  *http.ServeMux
	reached map[any]bool
}

// decoded is nil for anything but a JSON object.
func decoded(data []byte) (value object) {
	_ = json.Unmarshal(data, &value)
	return value
}

func (r reach) exchange(t *testing.T, s step) {
	method, target, _ := strings.Cut(s.Ask, " ")
	address, err := url.Parse(target)
	must(t, err)
	_, route := r.routes.Handler(&http.Request{Method: method, URL: address})
	o := r.operations[route]
	if o == nil || s.Status >= 300 {
		return
	}
	r.reached[o] = true
	for _, p := range o.Parameters {
		r.reached[p] = r.reached[p] || address.Query().Has(p.Name)
	}
	r.value(r.jsonOf(o.RequestBody), decoded([]byte(s.Body)))
	r.value(r.jsonOf(o.Responses[strconv.Itoa(s.Status)]), s.Answer)
}

func (r reach) message(sender string, message object) {
	kind, _ := message["type"].(string)
	r.reached[sender+" "+kind] = true
	r.value(r.messages[sender+" "+kind], message)
}

func (r reach) value(s *schema, value any) {
	if s = r.resolve(s); s == nil {
		return
	}
	switch value := value.(type) {
	case object:
		for name, member := range value {
			r.reached[s.Properties[name]] = true
			r.value(s.Properties[name], member)
		}
	case []any:
		for _, element := range value {
			r.value(s.Items, element)
		}
	}
}

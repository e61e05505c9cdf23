package compat

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
)

// scripts make the conversations of the same names. Once released, a conversation stays as it is: a
// new message gets a new script.
var scripts = map[string]func(*recorder){
	"friends":         friendsRace,
	"classroom":       classroomLesson,
	"second-thoughts": secondThoughts,
	"refusals":        refusals,
	"rush":            rushWithHints,
	"term":            twoLessons,
	"open":            openRounds,
	"matches":         matches,
	"places":          placesInARound,
}

func TestRecordedClientsGetWhatTheyGotThen(t *testing.T) {
	t.Parallel()
	for name, script := range scripts {
		requireRecorded(t, filepath.Join("testdata", "conversations", name+".jsonl"), func() map[string][]byte {
			r := newRecorder(t, hubtest.Start(t, hub.Config{}))
			r.loose, r.unsteady = times, []string{"elapsedMs", "flags"}
			script(r)
			return map[string][]byte{"": r.withVariables()}
		})
	}
	// The storage event takes a failing log, which the tests of faults have.
	covered := []string{"server storage"}
	for _, path := range glob(t, "testdata/conversations/*.jsonl") {
		covered = append(covered, messagesIn(t, path)...)
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			replay(t, hubtest.Start(t, hub.Config{}), path)
		})
	}
	for message := range describedMessages(t) {
		if !slices.Contains(covered, message) {
			t.Errorf("no conversation has the %s; add a script, and %s", strings.Replace(message, " ", " message ", 1), howToRecord)
		}
	}
}

func messagesIn(t *testing.T, path string) (messages []string) {
	for _, s := range parseSteps(t, read(t, path)) {
		var sent struct{ Type string }
		switch {
		case s.Gets != nil:
			messages = append(messages, "server "+s.Gets["type"].(string))
		case json.Unmarshal(s.Sends, &sent) == nil:
			messages = append(messages, "client "+sent.Type)
		}
	}
	return messages
}

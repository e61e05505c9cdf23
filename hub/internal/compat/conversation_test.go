package compat

import (
	"path/filepath"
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
	"settings":        everySetting,
	"closing":         aRivalDropsOut,
	"head-starts":     headStarts,
	"averages":        averageThenFirstTo,
	"challenges":      challenges,
	"class-lists":     classListChoices,
	"cards":           termWithCards,
	"portal":          signedInClass,
}

// configs are those of the conversations that need one.
var configs = map[string]hub.Config{"portal": portal}

func TestRecordedClientsGetWhatTheyGotThen(t *testing.T) {
	t.Parallel()
	for name, script := range scripts {
		requireRecorded(t, filepath.Join("testdata", "conversations", name+".jsonl"), func() map[string][]byte {
			r := newRecorder(t, hubtest.Start(t, configs[name]))
			r.loose, r.unsteady = times, []string{"elapsedMs", "flags", "won"}
			script(r)
			return map[string][]byte{"": r.withVariables()}
		})
	}
	for _, path := range glob(t, "testdata/conversations/*.jsonl") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			replay(t, hubtest.Start(t, configs[strings.TrimSuffix(filepath.Base(path), ".jsonl")]), path)
		})
	}
}

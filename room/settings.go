package room

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/puzzle"
)

const (
	maxLimitSeconds = 7200
	maxPlanRounds   = 50
	maxTitleLength  = 60
)

// Settings are the host's choices, as anyone may see them: they never hold a seed.
type Settings struct {
	Kind             string       `json:"kind"` // friends or classroom
	Width            int          `json:"width"`
	Height           int          `json:"height"`
	Style            puzzle.Style `json:"style"`
	CountdownSeconds int          `json:"countdownSeconds"`
	LimitSeconds     int          `json:"limitSeconds"`
	FinishSeconds    int          `json:"finishSeconds"` // from the first finish to the end, or 0
	Classic          bool         `json:"classic"`
	HideBoards       bool         `json:"hideBoards"`
	Locked           bool         `json:"locked"`
	WinBy            string       `json:"winBy"`       // time or moves
	StandingsBy      string       `json:"standingsBy"` // points, time or ao5
	Names            string       `json:"names"`       // free, generated, list or cards
	Plan             []PlanRound  `json:"plan,omitempty"`
	PauseSeconds     int          `json:"pauseSeconds"` // between the plan's rounds, or 0 for by hand
	ShareReplays     bool         `json:"shareReplays"`
	Depth            int          `json:"depth"` // the moves of the shortest solution, or 0 for a full scramble
	Rush             bool         `json:"rush"`
	Hints            bool         `json:"hints"`
	HeadStarts       bool         `json:"headStarts"`
	OpenSeconds      int          `json:"openSeconds"` // for how long a round is open, or 0 for all at once
	Teams            int          `json:"teams"`
	FirstTo          int          `json:"firstTo"` // the rounds to win for the match, or in a knockout for a duel
	Knockout         bool         `json:"knockout"`
	Goal             int          `json:"goal"` // the boards that everyone together is to solve in a rush
	Reactions        bool         `json:"reactions"`
	Title            string       `json:"title,omitempty"`
	Language         string       `json:"language,omitempty"` // of generated names, teams and the wall
}

// A PlanRound is one round of a plan. A field that is 0 or nil comes from the Settings, but a round
// that asks for a depth or a rush does not take the other from there.
type PlanRound struct {
	Width        int   `json:"width,omitempty"`
	Height       int   `json:"height,omitempty"`
	LimitSeconds int   `json:"limitSeconds,omitempty"`
	Depth        *int  `json:"depth,omitempty"`
	Rush         *bool `json:"rush,omitempty"`
}

// seeds are the host's chosen seeds, kept apart from Settings so that they cannot leave with them.
type seeds struct {
	Next string
	Plan []string
}

func defaultSettings() Settings {
	return Settings{
		Kind: "friends", Width: 4, Height: 4, Style: puzzle.Uniform, CountdownSeconds: 3,
		LimitSeconds: 600, WinBy: "time", StandingsBy: "points", Names: "free", Reactions: true,
	}
}

func (s Settings) isClassroom() bool { return s.Kind == "classroom" }

// with returns the settings and seeds as a JSON object changes them.
func (s Settings) with(change []byte, chosen seeds) (Settings, seeds, *Error) {
	kind := s.Kind
	fields := struct {
		*Settings
		Reactions *bool   `json:"reactions"`
		Seed      *string `json:"seed"`
		Plan      *[]struct {
			PlanRound
			Seed string `json:"seed"`
		} `json:"plan"`
	}{Settings: &s, Seed: &chosen.Next}
	if refusal := decodeSettings(change, &fields); refusal != nil {
		return s, chosen, refusal
	}
	if fields.Reactions != nil {
		s.Reactions = *fields.Reactions
	} else if s.Kind != kind { // a new classroom
		s.Reactions = false
	}
	if fields.Plan != nil {
		s.Plan, chosen.Plan = nil, nil
		for _, round := range *fields.Plan {
			s.Plan = append(s.Plan, round.PlanRound)
			chosen.Plan = append(chosen.Plan, round.Seed)
		}
	}
	return s, chosen, cmp.Or(s.check(), checkSeeds(chosen.Next), checkSeeds(chosen.Plan...))
}

func decodeSettings(data []byte, into any) *Error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil {
		if _, next := decoder.Token(); next == io.EOF {
			return nil
		}
		return badSettings("refusal.settings.trailing")
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		name := wrong.Field[strings.LastIndexByte(wrong.Field, '.')+1:]
		return badSettings(wrongKind(wrong.Type.Kind()), "setting", name)
	}
	if name, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return badSettings("refusal.settings.unknown", "setting", fmt.Sprintf("%.60s", name))
	}
	return badSettings("refusal.settings.notObject")
}

// wrongKind is the id of the text that says what a setting must be.
func wrongKind(kind reflect.Kind) string {
	switch kind {
	case reflect.Int:
		return "refusal.settings.notNumber"
	case reflect.Bool:
		return "refusal.settings.notBoolean"
	case reflect.String:
		return "refusal.settings.notText"
	}
	return "refusal.settings.notList"
}

func (s Settings) check() *Error {
	refusal := cmp.Or(
		oneOf("kind", s.Kind, "friends", "classroom"),
		s.planned(len(s.Plan)).check(s),
		oneOf("style", s.Style, puzzle.Uniform, puzzle.Swaps),
		within("countdownSeconds", s.CountdownSeconds, 1, 30),
		within("finishSeconds", s.FinishSeconds, 0, maxLimitSeconds),
		oneOf("winBy", s.WinBy, "time", "moves"),
		oneOf("standingsBy", s.StandingsBy, "points", "time", "ao5"),
		s.checkMatch(),
		oneOf("names", s.Names, "free", "generated", "list", "cards"),
		checkTitle(s.Title),
		within("pauseSeconds", s.PauseSeconds, 0, 600),
	)
	if len(s.Plan) > maxPlanRounds {
		return badSettings("refusal.settings.planLength", "count", maxPlanRounds, "value", len(s.Plan))
	}
	for i := 0; i < len(s.Plan) && refusal == nil; i++ {
		if wrong := s.planned(i).check(s); wrong != nil {
			wrong.Phrase.Args["round"] = i + 1
			return refuseWith(errcode.BadSettings, Phrase{ID: inPlan[wrong.Phrase.ID], Args: wrong.Phrase.Args})
		}
	}
	return refusal
}

// checkKnown goes on refusing the settings, and the languages, that an entry's release did not have.
func checkKnown(e *Entry) *Error {
	if e.UnknownLanguage != "" {
		return badLanguage(e.UnknownLanguage)
	}
	if e.Rules >= rules2 {
		return nil
	}
	change := stored.SettingsChangeV1{SettingsV1: stored.SettingsV1{Names: "free", StandingsBy: "points"}}
	return cmp.Or(decodeSettings(e.Settings, &change), oneOf("names", change.Names, "free", "generated", "list"),
		oneOf("standingsBy", change.StandingsBy, "points", "time"))
}

// checkTitle keeps out what would break a line, or turn the text around it. It needs no stamp, since
// Unicode never changes these ranges.
func checkTitle(title string) *Error {
	isControl := func(r rune) bool {
		return unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
	}
	if utf8.RuneCountInString(title) > maxTitleLength || strings.ContainsFunc(title, isControl) {
		return badSettings("refusal.settings.title", "count", maxTitleLength)
	}
	return nil
}

// checkSeeds lets an empty seed pass: it means that none was chosen.
func checkSeeds(seeds ...string) *Error {
	for _, seed := range seeds {
		if !utf8.ValidString(seed) {
			return badSettings("refusal.settings.seedText")
		}
		if seed != "" && puzzle.CheckSeed(seed) != nil {
			return badSettings("refusal.settings.seedLength", "length", utf8.RuneCountInString(seed))
		}
	}
	return nil
}

func within(name string, value, low, high int) *Error {
	if value < low || value > high {
		return badSettings("refusal.settings.range", "setting", name, "low", low, "high", high, "value", value)
	}
	return nil
}

func oneOf[T ~string](name string, value T, choices ...T) *Error {
	if !slices.Contains(choices, value) {
		return badChoice(name, value, choices)
	}
	return nil
}

func badChoice[T ~string](name string, value T, choices []T) *Error {
	return badSettings("refusal.settings.choice", "setting", name, "choices", fmt.Sprintf("%q", choices), "value", words.Quote(string(value), 40))
}

func badSettings(id string, args ...any) *Error { return refuse(errcode.BadSettings, id, args...) }

func (r *Room) configure(e *Entry) *Error {
	settings, seeds, refusal := r.settings.with(e.Settings, r.seeds)
	if refusal = cmp.Or(refusal, checkKnown(e)); refusal != nil {
		return refusal
	}
	if settings.Kind != r.settings.Kind {
		return badSettings("refusal.settings.kind")
	}
	old := r.settings
	if refusal := r.checkMatchIsAtRest(); refusal != nil && (settings.way() != old.way() || settings.FirstTo != old.FirstTo) {
		return refusal
	}
	r.settings, r.seeds = settings, seeds
	r.trimPlan()
	if settings.Teams != old.Teams {
		r.dealTeams(inJoiningOrder)
	}
	switch {
	case settings.way() != old.way():
		r.resetMatch()
	case settings.FirstTo != old.FirstTo, settings.StandingsBy != old.StandingsBy, settings.HideBoards != old.HideBoards:
		r.rescore()
		r.announce(RacersChanged)
	}
	if settings.PauseSeconds != old.PauseSeconds || !r.planGoesOn() {
		r.scheduleNext()
	}
	r.announce(HeaderChanged)
	return nil
}

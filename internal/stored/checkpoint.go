package stored

import "encoding/json"

// A CheckpointV1 stands in for a room's log up to some batch.
type CheckpointV1 struct {
	Version int               `json:"v"`
	Secrets SecretsV1         `json:"secrets"`
	Room    json.RawMessage   `json:"room"` // a RoomV2
	Writers map[string]MarkV1 `json:"writers"`
	Closed  int               `json:"closed"`
	LastAt  int64             `json:"lastAt"`
}

// SecretsV1 are fixed when a room is made.
type SecretsV1 struct {
	HostToken string `json:"hostToken"`
	Salt      string `json:"salt"`
}

// A MarkV1 is a writer's last applied batch.
type MarkV1 struct {
	N  uint64 `json:"n"`
	At int64  `json:"at"`
}

// A RoomV2 is all that the rules know of a room. Here and below, a field's Go name is its JSON name.
type RoomV2 struct {
	Code        string
	Settings    SettingsV2
	Seeds       SeedsV1
	Roster      []string `json:",omitempty"` // version 2 has Class instead
	LastAt      int64
	Seats       []SeatV2
	LastID      int
	Former      []FormerSeatV2
	Presence    PresenceV1
	Phase       string
	Round       int
	Race        *RaceV2
	Last        *RecordV2
	NextAt      int64
	PlanDone    int
	Voided      []int
	CountedMs   int
	StoredMoves int

	// From version 2:
	Class        []PupilV2  `json:",omitempty"`
	LastPupil    int        `json:",omitempty"`
	Bench        []SeatV2   `json:",omitempty"`
	Retired      []string   `json:",omitempty"`
	LessonStarts []int      `json:",omitempty"`
	Homework     []int      `json:",omitempty"`
	EarlierMs    int        `json:",omitempty"`
	Swaps        []SwapV2   `json:",omitempty"`
	Erasures     ErasuresV2 `json:",omitzero"`
	Reports      ReportsV2  `json:",omitzero"`
	HostToken    string     `json:",omitempty"` // in place of the one in the Secrets
	PlanRounds   []int      `json:",omitempty"` // without it, the first PlanDone have been played
	Before       *BeforeV2  `json:",omitempty"`
	NamesVersion int        `json:",omitempty"`
	Match        MatchV2    `json:",omitzero"`
}

// A MatchV2 is what teams, first to N, a knockout or ao5 go by.
type MatchV2 struct {
	Outcomes []OutcomeV2 `json:",omitempty"`
	Seeds    []int       `json:",omitempty"`
	Lot      uint64      `json:",omitempty"`
	Gone     map[int]int `json:",omitempty"`
}

// An OutcomeV2 is one round of a match.
type OutcomeV2 struct {
	Round  int
	Marks  []MatchMarkV2
	Needed int `json:",omitempty"`
}

// A MatchMarkV2 is one racer's part in it.
type MatchMarkV2 struct {
	Racer int
	Place int  `json:",omitempty"`
	Ms    int  `json:",omitempty"`
	Score int  `json:",omitempty"`
	Team  int  `json:",omitempty"`
	Won   bool `json:",omitempty"`
}

// A PupilV2 is one line of the class list.
type PupilV2 struct {
	ID            int
	Name, NameKey string
	Card          int    `json:",omitempty"`
	Person        string `json:",omitempty"`
}

// A SwapV2 is two seats that have exchanged what they did in the first Rounds.
type SwapV2 struct{ A, B, Rounds int }

// ErasuresV2 are the racers who are gone for good.
type ErasuresV2 struct {
	Racers          []int
	Count, Scrubbed int
}

// ReportsV2 are how far a portal has been told of a room's rounds.
type ReportsV2 struct {
	Rounds   int
	Voided   []int  `json:",omitempty"`
	Instance string `json:",omitempty"`
	Until    int64  `json:",omitempty"`
}

// EarlierV2 is what a seat has from earlier lessons.
type EarlierV2 struct {
	Played          bool
	Points, SavedMs int
}

// A BeforeV2 is the round before the one that is counting down.
type BeforeV2 struct {
	Race *RaceV2
	Last *RecordV2
	Runs map[int]*SeatRunV2
}

// SettingsV2 are the host's choices.
type SettingsV2 struct {
	SettingsV1
	Plan        []PlanRoundV2 `json:"plan,omitempty"`
	Depth       int           `json:"depth,omitempty"`
	Rush        bool          `json:"rush,omitempty"`
	Hints       bool          `json:"hints,omitempty"`
	HeadStarts  bool          `json:"headStarts,omitempty"`
	Title       string        `json:"title,omitempty"`
	OpenSeconds int           `json:"openSeconds,omitempty"`
	Teams       int           `json:"teams,omitempty"`
	FirstTo     int           `json:"firstTo,omitempty"`
	Knockout    bool          `json:"knockout,omitempty"`
	Goal        int           `json:"goal,omitempty"`
	Reactions   bool          `json:"reactions,omitempty"`
	Language    string        `json:"language,omitempty"`
}

// A PlanRoundV2 is one round of a plan.
type PlanRoundV2 struct {
	Width        int `json:"width,omitempty"`
	Height       int `json:"height,omitempty"`
	LimitSeconds int `json:"limitSeconds,omitempty"`

	// From version 2:
	Depth *int  `json:"depth,omitempty"`
	Rush  *bool `json:"rush,omitempty"`
}

// A SettingsChangeV1 has all that an entry of version 1 could set.
type SettingsChangeV1 struct {
	SettingsV1
	Seed string `json:"seed"`
	Plan []struct {
		Width, Height, LimitSeconds int
		Seed                        string
	} `json:"plan"`
}

// SettingsV1 are those of version 1, but for the plan.
type SettingsV1 struct {
	Kind             string `json:"kind"`
	Width            int    `json:"width"`
	Height           int    `json:"height"`
	Style            string `json:"style"`
	CountdownSeconds int    `json:"countdownSeconds"`
	LimitSeconds     int    `json:"limitSeconds"`
	FinishSeconds    int    `json:"finishSeconds"`
	Classic          bool   `json:"classic"`
	HideBoards       bool   `json:"hideBoards"`
	Locked           bool   `json:"locked"`
	WinBy            string `json:"winBy"`
	StandingsBy      string `json:"standingsBy"`
	Names            string `json:"names"`
	PauseSeconds     int    `json:"pauseSeconds"`
	ShareReplays     bool   `json:"shareReplays"`
}

// SeedsV1 are those that the host chose.
type SeedsV1 struct {
	Next string   `json:",omitempty"`
	Plan []string `json:",omitempty"`
}

// A SeatV2 is one racer's place in the room.
type SeatV2 struct {
	ID            int
	Name          string
	Token         string     `json:",omitempty"`
	Bot           bool       `json:",omitempty"`
	Level         string     `json:",omitempty"`
	Link          LinkV2     `json:",omitzero"`
	HandOverUntil int64      `json:",omitempty"`
	LateFor       int        `json:",omitempty"`
	Played        bool       `json:",omitempty"`
	Run           *SeatRunV2 `json:",omitempty"`
	Points        int        `json:",omitempty"`
	SavedMs       int        `json:",omitempty"`
	Standing      int        `json:",omitempty"`

	// From version 2:
	NameKey string    `json:",omitempty"`
	Left    bool      `json:",omitempty"`
	Paces   []PaceV2  `json:",omitempty"`
	Person  string    `json:",omitempty"`
	Free    bool      `json:",omitempty"`
	Removed bool      `json:",omitempty"`
	Earlier EarlierV2 `json:",omitzero"`
	Team    int       `json:",omitempty"`
	Ready   bool      `json:",omitempty"`
}

// A PaceV2 is a racer's time, in one round, for a move of the taught method.
type PaceV2 struct{ Round, Microseconds int }

// A LinkV2 is a seat's current or last connection.
type LinkV2 struct {
	Conn      uint64 `json:",omitempty"`
	Instance  string
	JoinedAt  int64
	LeftAt    int64 `json:",omitempty"`
	ResumedAt int64 `json:",omitempty"`
	DownFrom  int64 `json:",omitempty"`
	DownUntil int64 `json:",omitempty"`

	// From version 2:
	OpenedAt int64 `json:",omitempty"`
}

// A SeatRunV2 is a racer's part in the current or last round.
type SeatRunV2 struct {
	State        string
	Board        string
	Letters      string    `json:",omitempty"`
	Times        []int32   `json:",omitempty"`
	Script       *ScriptV1 `json:",omitempty"`
	EnteredAt    int64
	FirstArrival int64 `json:",omitempty"`
	LastArrival  int64 `json:",omitempty"`
	Reconnected  bool  `json:",omitempty"`
	DowntimeMs   int   `json:",omitempty"`
	Ms           int   `json:",omitempty"`
	ServerMs     int   `json:",omitempty"`
	ClientMs     int   `json:",omitempty"`

	// From version 2:
	Hurried   bool        `json:",omitempty"`
	Boards    int         `json:",omitempty"`
	SolvedBy  int         `json:",omitempty"`
	Hints     int         `json:",omitempty"`
	HintedFor int         `json:",omitempty"`
	HeadStart HeadStartV2 `json:",omitzero"`
	OwnClock  OwnClockV2  `json:",omitzero"`
	Replaces  *SeatRunV2  `json:",omitempty"`
}

// An OwnClockV2 is what a run has in an open round.
type OwnClockV2 struct {
	GoAt     int64
	Counting bool `json:",omitempty"`
	Number   int
	MayRerun bool  `json:",omitempty"`
	Claimed  bool  `json:",omitempty"`
	Blind    bool  `json:",omitempty"`
	Ghosts   []int `json:",omitempty"`
}

// A HeadStartV2 is what was done for a racer.
type HeadStartV2 struct {
	Moves, Percent int
	Board          string
}

// A ScriptV1 is the moves that a bot has yet to make.
type ScriptV1 struct {
	Letters string
	Times   []int
}

// A FormerSeatV2 is a racer whom the host took out.
type FormerSeatV2 struct {
	Token      string
	BannedName string `json:",omitempty"`

	// From version 2:
	ID      int    `json:",omitempty"`
	Name    string `json:",omitempty"`
	NameKey string `json:",omitempty"`
	Person  string `json:",omitempty"`
	Hidden  bool   `json:",omitempty"`
}

// PresenceV1 is who is connected, apart from the racers.
type PresenceV1 struct {
	Hosts      []HostLinkV1 `json:",omitempty"`
	HostLeftAt int64
	HostAway   bool             `json:",omitempty"`
	Silent     map[string]int64 `json:",omitempty"`
	GraceUntil int64            `json:",omitempty"`
}

// A HostLinkV1 is a connection with the host's powers.
type HostLinkV1 struct {
	Conn     uint64
	Instance string
}

// A RaceV2 is the current or last round.
type RaceV2 struct {
	Size          SizeV1
	LimitSeconds  int
	FinishSeconds int `json:",omitempty"`
	WinBy         string
	Classic       bool `json:",omitempty"`
	InPlan        bool `json:",omitempty"`
	Seed          string
	Board         string
	Replaces      string `json:",omitempty"`
	GoAt          int64
	EndMs         int
	Moves         int              `json:",omitempty"`
	Delivered     map[string]int64 `json:",omitempty"`

	// From version 2:
	Rules        int      `json:",omitempty"`
	PlanIndex    int      `json:",omitempty"`
	ChosenSeed   bool     `json:",omitempty"`
	ClosesAt     int64    `json:",omitempty"`
	ClosingFor   string   `json:",omitempty"`
	FinishedAt   int64    `json:",omitempty"`
	FirstSolveMs int      `json:",omitempty"`
	Won          bool     `json:",omitempty"`
	EndedBy      string   `json:",omitempty"`
	Depth        int      `json:",omitempty"`
	Rush         bool     `json:",omitempty"` // Board is then the first of those that Seed gives
	HeadStarts   bool     `json:",omitempty"`
	BestPace     int      `json:",omitempty"`
	OpenSeconds  int      `json:",omitempty"`
	Deadline     int64    `json:",omitempty"`
	Challenger   int      `json:",omitempty"`
	InMatch      bool     `json:",omitempty"`
	Draws        bool     `json:",omitempty"`
	MatchBefore  *MatchV2 `json:",omitempty"`
	Goal         int      `json:",omitempty"`
}

// A SizeV1 is a board's.
type SizeV1 struct{ Width, Height int }

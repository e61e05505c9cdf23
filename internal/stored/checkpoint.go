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
	Settings    SettingsV1
	Seeds       SeedsV1
	Roster      []string
	LastAt      int64
	Seats       []SeatV2
	LastID      int
	Former      []FormerSeatV1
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
	RosterKeys []string `json:",omitempty"`
}

// SettingsV1 are the host's choices.
type SettingsV1 struct {
	Kind             string        `json:"kind"`
	Width            int           `json:"width"`
	Height           int           `json:"height"`
	Style            string        `json:"style"`
	CountdownSeconds int           `json:"countdownSeconds"`
	LimitSeconds     int           `json:"limitSeconds"`
	FinishSeconds    int           `json:"finishSeconds"`
	Classic          bool          `json:"classic"`
	HideBoards       bool          `json:"hideBoards"`
	Locked           bool          `json:"locked"`
	WinBy            string        `json:"winBy"`
	StandingsBy      string        `json:"standingsBy"`
	Names            string        `json:"names"`
	Plan             []PlanRoundV1 `json:"plan,omitempty"`
	PauseSeconds     int           `json:"pauseSeconds"`
	ShareReplays     bool          `json:"shareReplays"`
}

// A PlanRoundV1 is one round of a plan.
type PlanRoundV1 struct {
	Width        int `json:"width,omitempty"`
	Height       int `json:"height,omitempty"`
	LimitSeconds int `json:"limitSeconds,omitempty"`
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
	Run           *SeatRunV1 `json:",omitempty"`
	Points        int        `json:",omitempty"`
	SavedMs       int        `json:",omitempty"`
	Standing      int        `json:",omitempty"`

	// From version 2:
	NameKey string `json:",omitempty"`
}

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

// A SeatRunV1 is a racer's part in the current or last round.
type SeatRunV1 struct {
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
}

// A ScriptV1 is the moves that a bot has yet to make.
type ScriptV1 struct {
	Letters string
	Times   []int
}

// A FormerSeatV1 is a racer whom the host took out.
type FormerSeatV1 struct {
	Token      string
	BannedName string `json:",omitempty"`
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
	Rules int `json:",omitempty"`
}

// A SizeV1 is a board's.
type SizeV1 struct{ Width, Height int }

package stored

import "encoding/json"

// A BatchV2 is entries from one writer. Writer and N are its id, by which a repeat is dropped.
type BatchV2 struct {
	Version int       `json:"v"`
	Writer  string    `json:"w"`
	N       uint64    `json:"n"`
	Entries []EntryV2 `json:"e"`
}

// An EntryV2 is one change to a room.
type EntryV2 struct {
	Kind    string     `json:"k"`
	At      int64      `json:"t"`
	Conn    uint64     `json:"c,omitempty"`
	Round   int        `json:"r,omitempty"`
	N       int        `json:"n,omitempty"`
	Letters string     `json:"m,omitempty"`
	Times   []int      `json:"at,omitempty"`
	RTT     int        `json:"rtt,omitempty"`
	Details *DetailsV2 `json:"d,omitempty"`
}

// DetailsV2 are the fields of an entry that moves don't need.
type DetailsV2 struct {
	Instance string          `json:"instance,omitempty"`
	Hello    HelloV2         `json:"hello,omitzero"`
	Racer    int             `json:"racer,omitempty"`
	Name     string          `json:"name,omitempty"`
	Level    string          `json:"level,omitempty"`
	Seed     string          `json:"seed,omitempty"`
	Chance   string          `json:"chance,omitempty"`
	Seconds  int             `json:"seconds,omitempty"`
	Settings json.RawMessage `json:"settings,omitempty"`
	Roster   []string        `json:"roster,omitempty"`
	Record   json.RawMessage `json:"record,omitempty"` // a RecordV2 without runs
	Since    int64           `json:"since,omitempty"`
	Until    int64           `json:"until,omitempty"`

	// From version 2:
	Rules       int      `json:"rules,omitempty"`
	NameKey     string   `json:"nameKey,omitempty"`
	NameTooLong bool     `json:"nameTooLong,omitempty"`
	RosterKeys  []string `json:"rosterKeys,omitempty"`
	StoreFull   bool     `json:"storeFull,omitempty"`
	Pupil       int      `json:"pupil,omitempty"`
	Lesson      int      `json:"lesson,omitempty"`
	Persons     []string `json:"persons,omitempty"`
	Reaction    string   `json:"reaction,omitempty"`

	UnknownLanguage string   `json:"unknownLanguage,omitempty"`
	Suggested       []string `json:"suggested,omitempty"`
	SuggestedKeys   []string `json:"suggestedKeys,omitempty"`
}

// A HelloV2 is who a connection said it is.
type HelloV2 struct {
	Racer    bool   `json:"racer,omitempty"`
	Host     bool   `json:"host,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
	Token    string `json:"token,omitempty"`
	NewToken string `json:"newToken,omitempty"`
	Again    bool   `json:"again,omitempty"`

	// From version 2:
	OpenedAt  int64  `json:"openedAt,omitempty"`
	HostToken string `json:"hostToken,omitempty"`
	Pupil     int    `json:"pupil,omitempty"`
	Card      int    `json:"card,omitempty"`
	Person    string `json:"person,omitempty"`
}

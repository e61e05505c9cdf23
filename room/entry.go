package room

import (
	"encoding/json"

	"github.com/sliderace/sliderace/internal/errcode"
)

// An Entry is one change to a room. Its Kind says which other fields count.
type Entry struct {
	Kind Kind `json:"k"`
	// At is when the entry reached the instance that logged it.
	At int64 `json:"t"`
	// Conn is the random name of the connection that sent it.
	Conn uint64 `json:"c,omitempty"`

	Round   int    `json:"r,omitempty"`
	N       int    `json:"n,omitempty"`
	Letters string `json:"m,omitempty"`
	Times   []int  `json:"at,omitempty"`
	RTT     int    `json:"rtt,omitempty"`

	*Details `json:"d,omitempty"`
}

// Details are the fields of an Entry that moves don't need.
type Details struct {
	Instance string          `json:"instance,omitempty"`
	Hello    Hello           `json:"hello,omitzero"`
	Racer    int             `json:"racer,omitempty"`
	Name     string          `json:"name,omitempty"`
	Level    string          `json:"level,omitempty"`
	Reaction string          `json:"reaction,omitempty"`
	Seed     string          `json:"seed,omitempty"`
	Chance   string          `json:"chance,omitempty"` // a random seed, in case the room needs one
	Seconds  int             `json:"seconds,omitempty"`
	Settings json.RawMessage `json:"settings,omitempty"`
	Roster   []string        `json:"roster,omitempty"`
	Record   *Record         `json:"record,omitempty"`
	Pupil    int             `json:"pupil,omitempty"`
	Lesson   int             `json:"lesson,omitempty"`
	Persons  []string        `json:"persons,omitempty"` // the ids in a portal of those on the Roster
	Since    int64           `json:"since,omitempty"`
	Until    int64           `json:"until,omitempty"`
	// StoreFull says that the storage has no room for another round.
	StoreFull bool `json:"storeFull,omitempty"`

	// [Entry.Stamp] sets these.
	Rules       int      `json:"rules,omitempty"`
	NameKey     string   `json:"nameKey,omitempty"`
	NameTooLong bool     `json:"nameTooLong,omitempty"`
	RosterKeys  []string `json:"rosterKeys,omitempty"`
	// UnknownLanguage is one that the Settings ask for in vain.
	UnknownLanguage string `json:"unknownLanguage,omitempty"`

	// [Room.SuggestNames] sets these.
	Suggested     []string `json:"suggested,omitempty"`
	SuggestedKeys []string `json:"suggestedKeys,omitempty"`
}

// Hello is who a connection says it is. Tokens appear only as hashes.
type Hello struct {
	Racer bool `json:"racer,omitempty"`
	Host  bool `json:"host,omitempty"` // it showed the host's token
	Bot   bool `json:"bot,omitempty"`
	// Token is the one it showed, if any. NewToken is the one it gets if that opens no seat.
	Token    string `json:"token,omitempty"`
	NewToken string `json:"newToken,omitempty"`
	// Again marks a hello that the instance logs a second time. It does not take a seat from a
	// connection that came after it.
	Again bool `json:"again,omitempty"`
	// OpenedAt, if known, is when the connection opened. However late its hello is logged, it does not
	// take a seat from a connection that opened after it.
	OpenedAt int64 `json:"openedAt,omitempty"`
	// HostToken is the one that it showed for the host's powers.
	HostToken string `json:"hostToken,omitempty"`
	// Pupil is the one whose card it showed, and Card which of that pupil's cards that was.
	Pupil int `json:"pupil,omitempty"`
	Card  int `json:"card,omitempty"`
	// Person is who a portal says that it is. The entry's Name is then the portal's too.
	Person string `json:"person,omitempty"`
}

// Kind is the kind of an Entry.
type Kind string

// What racers and hosts do, with the fields that count besides Conn.
const (
	Move      Kind = "move"     // Round, N, Letters, Times if the client gave them, RTT
	GiveUp    Kind = "giveUp"   // Round
	Hurry     Kind = "hurry"    // Round
	Hint      Kind = "hint"     // Round
	Begin     Kind = "begin"    // Round
	Rename    Kind = "rename"   // Name, and Racer unless it is the sender
	Leave     Kind = "leave"    //
	Start     Kind = "start"    // Chance, StoreFull, and Seed, Round and Settings if chosen
	Configure Kind = "settings" // Settings
	End       Kind = "end"      //
	AddTime   Kind = "addTime"  // Seconds
	Admit     Kind = "admit"    // Racer
	Void      Kind = "void"     // Round, and its Record if it is finished
	Remove    Kind = "remove"   // Racer
	Ban       Kind = "ban"      // Racer
	Unban     Kind = "unban"    // Name
	HandOver  Kind = "handOver" // Racer
	AddBot    Kind = "addBot"   // Level
	SendHint  Kind = "sendHint" // Racer, and Round if chosen
	Rerun     Kind = "rerun"    // Racer, and Round if chosen
	OpenFor   Kind = "openFor"  // Seconds, and Round if chosen

	NewMatch     Kind = "newMatch"     //
	SetTeam      Kind = "setTeam"      // Racer, and the team as N
	ShuffleTeams Kind = "shuffleTeams" // Chance
	BalanceTeams Kind = "balanceTeams" //
	Ready        Kind = "ready"        // N is 1 if it is
	React        Kind = "react"        // Reaction; a spectator may, too

	NewLesson   Kind = "newLesson"   // Lesson, if chosen
	AddPupil    Kind = "addPupil"    // Name
	RenamePupil Kind = "renamePupil" // Pupil, Name
	Unlist      Kind = "unlist"      // Pupil
	NewCard     Kind = "newCard"     // Pupil
	Erase       Kind = "erase"       // Pupil, or else Racer
)

// What instances log, on their own authority.
const (
	Join         Kind = "join"        // Conn, Instance, Hello, Name
	Disconnect   Kind = "disconnect"  // Conn
	SetRoster    Kind = "roster"      // Roster, and Persons if known
	Challenge    Kind = "challenge"   // a new room's first: Name, Hello.NewToken, Chance, and a Record of one run
	NewHostToken Kind = "hostToken"   // Hello.HostToken, in place of Hello.Token
	Scrubbed     Kind = "scrubbed"    // N, from [Room.Erasures]
	ClaimReport  Kind = "claimReport" // Instance will tell a portal of Round by Until, in place of a claim that ends at Since
	Reported     Kind = "reported"    // Instance has told a portal of Round; N is 1 if as voided
	Script       Kind = "script"      // a bot's moves: Racer, Round, Letters, Times
	TimePassed   Kind = "tick"        // Instance has delivered all it got before At, and seen the log up to Since; Chance, StoreFull
	Alive        Kind = "alive"       // Instance runs, whatever a Silent has said
	Silent       Kind = "silent"      // Instance stopped at Since, and no other could serve before Until
	Outage       Kind = "outage"      // Instance heard nothing of the log from Since to At; Seconds if it was a long break
)

// Tick is another name for TimePassed.
//
// Deprecated: a tick is the time for which a room gathers its inputs. Use [TimePassed].
const Tick = TimePassed

// A rule says who may log a kind of entry, and what it does.
type rule struct {
	sender sender
	apply  func(*Room, *Entry) *Error
}

type sender int

const (
	byInstance sender = iota
	byRacer
	byHost
	byHostOrRacer
	byAnyone
)

var rules = map[Kind]rule{
	Move:         {byRacer, (*Room).move},
	GiveUp:       {byRacer, (*Room).giveUp},
	Leave:        {byRacer, detailed((*Room).leave)},
	Hurry:        {byRacer, (*Room).hurry},
	Hint:         {byRacer, (*Room).askHint},
	Begin:        {byRacer, (*Room).beginRun},
	Rerun:        {byHost, aimed((*Room).allowRerun)},
	OpenFor:      {byHost, detailed((*Room).openFor)},
	Challenge:    {byInstance, detailed((*Room).challenge)},
	SendHint:     {byHost, aimed((*Room).sendHint)},
	Unban:        {byHost, detailed((*Room).unban)},
	Rename:       {byHostOrRacer, detailed((*Room).rename)},
	Start:        {byHostOrRacer, detailed((*Room).start)},
	Configure:    {byHost, detailed((*Room).configure)},
	End:          {byHost, (*Room).end},
	AddTime:      {byHost, detailed((*Room).addTime)},
	Admit:        {byHost, aimed((*Room).admit)},
	Void:         {byHost, detailed((*Room).void)},
	Remove:       {byHost, aimed((*Room).remove)},
	Ban:          {byHost, aimed((*Room).ban)},
	HandOver:     {byHost, aimed((*Room).handOver)},
	AddBot:       {byHost, detailed((*Room).addBot)},
	NewMatch:     {byHostOrRacer, (*Room).newMatch},
	SetTeam:      {byHost, aimed((*Room).setTeam)},
	ShuffleTeams: {byHost, detailed((*Room).shuffleTeams)},
	BalanceTeams: {byHost, (*Room).balanceTeams},
	Ready:        {byRacer, (*Room).setReady},
	React:        {byAnyone, detailed((*Room).react)},
	NewLesson:    {byHost, detailed((*Room).newLesson)},
	AddPupil:     {byHost, detailed((*Room).addPupil)},
	RenamePupil:  {byHost, aboutPupil((*Room).renamePupil)},
	Unlist:       {byHost, aboutPupil((*Room).unlist)},
	NewCard:      {byHost, aboutPupil((*Room).newCard)},
	Erase:        {byHost, detailed((*Room).erase)},
	NewHostToken: {byInstance, detailed((*Room).newHostToken)},
	Scrubbed:     {byInstance, (*Room).scrubbed},
	ClaimReport:  {byInstance, detailed((*Room).claimReport)},
	Reported:     {byInstance, detailed((*Room).reported)},
	Join:         {byInstance, detailed((*Room).join)},
	Disconnect:   {byInstance, (*Room).disconnect},
	SetRoster:    {byInstance, detailed((*Room).setRoster)},
	Script:       {byInstance, detailed((*Room).script)},
	TimePassed:   {byInstance, detailed((*Room).passTime)},
	Alive:        {byInstance, detailed((*Room).alive)},
	Silent:       {byInstance, detailed((*Room).silent)},
	Outage:       {byInstance, detailed((*Room).outage)},
}

// detailed lets a rule read Details that the entry left out.
func detailed(apply func(*Room, *Entry) *Error) func(*Room, *Entry) *Error {
	return func(r *Room, e *Entry) *Error {
		if e.Details == nil {
			whole := *e
			whole.Details = new(Details)
			e = &whole
		}
		return apply(r, e)
	}
}

// aimed finds the seat that an entry names.
func aimed(apply func(*Room, *seat, *Entry) *Error) func(*Room, *Entry) *Error {
	return detailed(func(r *Room, e *Entry) *Error {
		s := r.byID[e.Racer]
		if s == nil {
			return noRacer(e.Racer)
		}
		return apply(r, s, e)
	})
}

func (r rule) permit(racer, host bool) *Error {
	switch {
	case r.sender == byRacer && !racer:
		return refuse(errcode.NotRacer, "refusal.notRacer")
	case r.sender == byHost && !host, r.sender == byHostOrRacer && !host && !racer:
		return notHost()
	}
	return nil
}

// Permit refuses a kind of entry to a sender whose role can never log it. Apply checks the same;
// asking first keeps such entries out of the log.
func (k Kind) Permit(racer, host bool) *Error {
	return rules[k].permit(racer, host)
}

// Package errcode is the one table of the codes that refusals carry.
package errcode

import (
	"maps"
	"net/http"
	"slices"
)

// The codes, which docs/protocol.md and docs/api.md explain.
const (
	BadBoard    = "bad_board"
	BadCard     = "bad_card"
	BadHostKey  = "bad_host_key"
	BadMessage  = "bad_message"
	BadMethod   = "bad_method"
	BadName     = "bad_name"
	BadOrigin   = "bad_origin"
	BadRoster   = "bad_roster"
	BadSettings = "bad_settings"
	Banned      = "banned"
	IllegalMove = "illegal_move"
	Internal    = "internal"
	Left        = "left"
	Locked      = "locked"
	NameTaken   = "name_taken"
	NoHints     = "no_hints"
	NoRacer     = "no_racer"
	NoRacers    = "no_racers"
	NoReactions = "no_reactions"
	NoRoom      = "no_room"
	NoRound     = "no_round"
	NoRoute     = "no_route"
	NoUpgrade   = "no_upgrade"
	NotHost     = "not_host"
	NotRacer    = "not_racer"
	NotRacing   = "not_racing"
	NotSignedIn = "not_signed_in"
	OutOfSync   = "out_of_sync"
	OverLimit   = "over_limit"
	RateLimited = "rate_limited"
	Removed     = "removed"
	Replaced    = "replaced"
	RoomFull    = "room_full"
	TooBig      = "too_big"
	TooMany     = "too_many"
	Unavailable = "unavailable"
	WrongPhase  = "wrong_phase"
)

var table = map[string]struct {
	status int
	final  bool
}{
	BadBoard:    {http.StatusBadRequest, false},
	BadCard:     {http.StatusForbidden, false},
	BadHostKey:  {http.StatusUnauthorized, false},
	BadMessage:  {http.StatusBadRequest, false},
	BadMethod:   {http.StatusMethodNotAllowed, false},
	BadName:     {http.StatusBadRequest, false},
	BadOrigin:   {http.StatusForbidden, false},
	BadRoster:   {http.StatusUnprocessableEntity, false},
	BadSettings: {http.StatusBadRequest, false},
	Banned:      {http.StatusForbidden, true},
	IllegalMove: {http.StatusBadRequest, false},
	Internal:    {http.StatusInternalServerError, false},
	Left:        {http.StatusGone, true},
	Locked:      {http.StatusForbidden, false},
	NameTaken:   {http.StatusConflict, false},
	NoHints:     {http.StatusForbidden, false},
	NoRacer:     {http.StatusNotFound, false},
	NoRacers:    {http.StatusConflict, false},
	NoReactions: {http.StatusForbidden, false},
	NoRoom:      {http.StatusNotFound, true},
	NoRound:     {http.StatusNotFound, false},
	NoRoute:     {http.StatusNotFound, false},
	NoUpgrade:   {http.StatusUpgradeRequired, false},
	NotHost:     {http.StatusForbidden, false},
	NotRacer:    {http.StatusForbidden, false},
	NotRacing:   {http.StatusConflict, false},
	NotSignedIn: {http.StatusForbidden, false},
	OutOfSync:   {http.StatusConflict, false},
	OverLimit:   {http.StatusConflict, false},
	RateLimited: {http.StatusTooManyRequests, false},
	Removed:     {http.StatusForbidden, true},
	Replaced:    {http.StatusConflict, true},
	RoomFull:    {http.StatusConflict, false},
	TooBig:      {http.StatusRequestEntityTooLarge, false},
	TooMany:     {http.StatusTooManyRequests, true},
	Unavailable: {http.StatusServiceUnavailable, false},
	WrongPhase:  {http.StatusConflict, false},
}

// All lists the codes in order.
func All() []string { return slices.Sorted(maps.Keys(table)) }

// Status is the HTTP status of a refusal. A code that the table lacks is our own fault.
func Status(code string) int {
	if row, ok := table[code]; ok {
		return row.status
	}
	return http.StatusInternalServerError
}

// Final reports whether the code ends a connection for good, so that its client must not reconnect.
func Final(code string) bool { return table[code].final }

package room

import (
	"slices"

	"github.com/sliderace/sliderace/internal/errcode"
)

// HostToken is the hash of the host's token, or "" while that is the one that the room was made with.
func (r *Room) HostToken() string { return r.hostToken }

func (r *Room) newHostToken(e *Entry) *Error {
	if shown := e.Hello.Token; shown != "" && r.hostToken != "" && shown != r.hostToken {
		return nil // it was held up, and a repeat of its request has been answered
	}
	r.hostToken = e.Hello.HostToken
	for _, host := range slices.Clone(r.presence.Hosts) {
		s := r.byConn[host.Conn]
		r.forget(host.Conn)
		r.emit(Event{Kind: Refused, Conn: host.Conn, Err: hostReplaced()})
		if s != nil {
			r.announceSeat(s)
		}
	}
	r.announce(HeaderChanged)
	return nil
}

func hostReplaced() *Error { return refuse(errcode.Replaced, "refusal.newHostToken") }

package live

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/room"
)

const watchEveryMs = 500

// upkeep makes the entries that an instance logs by itself. No room has an owner, so every instance
// with viewers makes them, and the room ignores the second of each.
type upkeep struct {
	rooms     *Rooms
	watchedAt int64
	// reportedDead is the instances that this copy of the room has been told are silent.
	reportedDead []string
	reportedIn   *room.Room
}

// addDue puts what is due around the guests' entries. A death comes first, so that the racers who
// return find it known. TimePassed comes last: it vouches for all that came before it.
func (u *upkeep) addDue(m mail, outage *room.Details, rep *replica.Replica, hasGuests bool) []room.Entry {
	now, entries, shared := u.rooms.now(), m.entries, u.rooms.Log.Shared()
	// After a freeze, another instance may have reported this one dead, and we may not have heard yet.
	if shared && slices.ContainsFunc(entries, func(e room.Entry) bool { return e.Details != nil }) {
		entries = slices.Insert(entries, 0, u.own(room.Alive, now, new(room.Details)))
	}
	if u.watchedAt == 0 || shared && (len(m.arrivals) > 0 || now >= u.watchedAt+watchEveryMs) {
		u.watchedAt = now
		entries = slices.Insert(entries, 0, u.deaths(rep, now)...)
	}
	if outage != nil {
		entries = append(entries, u.own(room.Outage, now, outage))
	}
	for _, task := range rep.Room().BotTasks() {
		entries = append(entries, script(task, now))
	}
	if now >= u.deadline(rep, hasGuests) {
		entries = append(entries, u.timePassed(rep, now))
	}
	return entries
}

func (u *upkeep) dueAt(rep *replica.Replica, hasGuests bool) int64 {
	switch {
	case len(rep.Room().BotTasks()) > 0:
		return 0
	case u.rooms.Log.Shared() && slices.ContainsFunc(rep.Room().Instances(), u.isAnother):
		return min(u.deadline(rep, hasGuests), u.watchedAt+2*watchEveryMs)
	}
	return u.deadline(rep, hasGuests)
}

// deadline is when the rules need time to pass, or a room in use needs an entry so as not to expire.
func (u *upkeep) deadline(rep *replica.Replica, hasGuests bool) int64 {
	at := rep.Room().Deadline(u.rooms.Liveness.Instance())
	if hasGuests {
		at = min(at, rep.RenewAt())
	}
	return at
}

func (u *upkeep) own(kind room.Kind, now int64, details *room.Details) room.Entry {
	details.Instance = u.rooms.Liveness.Instance()
	return stamped(room.Entry{Kind: kind, At: now, Details: details})
}

func (u *upkeep) timePassed(rep *replica.Replica, now int64) room.Entry {
	details := &room.Details{Since: rep.LastAt()}
	if rep.Room().Phase() == room.Results { // the next round may begin by itself
		details.Chance, details.StoreFull = token.Seed(), u.rooms.storeIsFull()
	}
	return u.own(room.TimePassed, now, details)
}

func script(task room.BotTask, now int64) room.Entry {
	letters, times := task.Play(token.Number())
	return stamped(room.Entry{
		Kind: room.Script, At: now, Round: task.Round, Letters: letters, Times: times, Details: &room.Details{Racer: task.Racer},
	})
}

func (u *upkeep) isAnother(instance string) bool { return instance != u.rooms.Liveness.Instance() }

// deaths reports the other instances that have stopped. Their racers had no server until we started,
// if that was later.
func (u *upkeep) deaths(rep *replica.Replica, now int64) (entries []room.Entry) {
	reported := u.reportedDead
	if u.reportedIn != rep.Room() { // it was rebuilt, perhaps without our reports
		reported = nil
	}
	u.reportedDead, u.reportedIn = nil, rep.Room()
	for _, instance := range rep.Room().Instances() {
		since, dead := u.diedAt(instance, rep.LastAt(), now)
		if !dead {
			continue
		}
		u.reportedDead = append(u.reportedDead, instance)
		if !slices.Contains(reported, instance) {
			entries = append(entries, silent(instance, now, since, max(since, u.rooms.startedAt)))
		}
	}
	return entries
}

func (u *upkeep) diedAt(instance string, lastAt, now int64) (at int64, dead bool) {
	seenAt, alive := u.rooms.Liveness.LastSeen(instance)
	if !seenAt.IsZero() {
		return seenAt.UnixMilli(), !alive
	}
	// The log allows that an instance it does not know has only just started, and an overdue round
	// would close meanwhile. But not if the room has had no entry since before we started.
	return min(now, lastAt), !alive || lastAt < u.rooms.startedAt
}

// shutdown reports our own end.
func (u *upkeep) shutdown() room.Entry {
	now := u.rooms.now()
	return silent(u.rooms.Liveness.Instance(), now, now, now)
}

func silent(instance string, at, since, until int64) room.Entry {
	return stamped(room.Entry{Kind: room.Silent, At: at, Details: &room.Details{Instance: instance, Since: since, Until: until}})
}

func stamped(e room.Entry) room.Entry {
	e.Stamp()
	return e
}

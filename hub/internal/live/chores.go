package live

import (
	"slices"

	"github.com/sliderace/sliderace/hub/internal/token"
	"github.com/sliderace/sliderace/puzzle/bot"
	"github.com/sliderace/sliderace/room"
)

const watchEveryMs = 500

// chores are the entries that an instance logs by itself. No room has an owner, so every instance
// with viewers does them, and the room ignores the second of each.
type chores struct {
	watchedAt int64
	mourned   []string     // the dead instances that we have logged
	extra     []room.Entry // to log at the next step
}

// addChores puts the entries that are due around the guests' own. A death comes first, so that the
// racers who return find it known. A tick comes last: it vouches for all that came before it.
func (r *Room) addChores(entries []room.Entry, arrivals bool) []room.Entry {
	now, c, state := r.rooms.now(), &r.chores, r.replica.Room()
	if len(c.extra) > 0 {
		entries, c.extra = append(c.extra, entries...), nil
	}
	if c.watchedAt == 0 || r.rooms.Log.Shared() && (arrivals || now >= c.watchedAt+watchEveryMs) {
		c.watchedAt = now
		if deaths := r.deaths(now); len(deaths) > 0 {
			entries = append(deaths, entries...)
		}
	}
	if r.health.outage != nil {
		entries = append(entries, room.Entry{Kind: room.Outage, At: now, Details: r.health.outage})
		r.health.outage = nil
	}
	for _, task := range state.BotTasks() {
		letters, times := bot.Play(task.Board, task.Level, token.Number())
		entries = append(entries, room.Entry{
			Kind: room.Script, At: now, Round: task.Round, Letters: letters, Times: times,
			Details: &room.Details{Racer: task.Racer},
		})
	}
	if now >= r.tickAt() {
		tick := &room.Details{Instance: r.rooms.Log.Instance()}
		if state.Phase() == room.Results {
			tick.Chance = token.Seed()
		}
		entries = append(entries, room.Entry{Kind: room.TimePassed, At: now, Details: tick})
	}
	return entries
}

func (r *Room) tickAt() int64 {
	at := r.replica.Room().Deadline(r.rooms.Log.Instance())
	if len(r.guests) > 0 {
		at = min(at, r.replica.RenewAt())
	}
	return at
}

func (r *Room) choresDueAt() int64 {
	if r.health.outage != nil || len(r.chores.extra) > 0 || len(r.replica.Room().BotTasks()) > 0 {
		return 0
	}
	if r.rooms.Log.Shared() && slices.ContainsFunc(r.replica.Room().Instances(), r.isAnother) {
		return min(r.tickAt(), r.chores.watchedAt+2*watchEveryMs)
	}
	return r.tickAt()
}

func (r *Room) isAnother(instance string) bool { return instance != r.rooms.Log.Instance() }

// deaths logs the other instances that have stopped. Their racers had no server until we started,
// if that was later.
func (r *Room) deaths(now int64) []room.Entry {
	var entries []room.Entry
	var dead []string
	for _, instance := range r.replica.Room().Instances() {
		seenAt, alive := r.rooms.Log.LastSeen(instance)
		// The log allows that an instance it does not know has only just started, and an overdue round
		// would close meanwhile. But this one was in the room before we started.
		if seenAt.IsZero() && r.replica.LastAt() < r.rooms.startedAt {
			alive = false
		}
		if alive || !r.isAnother(instance) {
			continue
		}
		dead = append(dead, instance)
		if slices.Contains(r.chores.mourned, instance) {
			continue
		}
		since := seenAt.UnixMilli()
		if seenAt.IsZero() {
			since = min(now, r.replica.LastAt())
		}
		entries = append(entries, silent(instance, now, since, max(since, r.rooms.startedAt)))
	}
	r.chores.mourned = dead
	return entries
}

// farewell logs our own end, if it concerns anyone.
func (r *Room) farewell() []room.Entry {
	now, self := r.rooms.now(), r.rooms.Log.Instance()
	if len(r.guests) == r.spectators {
		return nil
	}
	return []room.Entry{silent(self, now, now, now)}
}

func silent(instance string, at, since, until int64) room.Entry {
	return room.Entry{Kind: room.Silent, At: at, Details: &room.Details{Instance: instance, Since: since, Until: until}}
}

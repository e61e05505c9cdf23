package live

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sliderace/sliderace/hub/internal/failure"
	"github.com/sliderace/sliderace/hub/internal/replica"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/room"
)

// docs/portal.md states these.
const (
	reportTimeout = 30 * time.Second
	reportClaim   = reportTimeout + 15*time.Second
	// The pause after a failure doubles from the first of these to the second.
	firstReportPause, lastReportPause = time.Second, time.Minute
	// reportPatience is how long a report that does not get through keeps its room live.
	reportPatience = 15 * time.Minute
	// reportGrace is how long a shutdown waits for a report that is being made.
	reportGrace = 2 * time.Second
)

var (
	errClaimed   = errors.New("another instance is making the report")
	errOutOfDate = roomlog.Unavailable(errors.New("the room is out of date"))
)

// A Report tells a portal of a finished round.
type Report struct {
	Code   string
	Lesson int
	Voided bool
	Record *room.Record
}

// A reportKey is the same for a report and its repeats. The zero one stands for none.
type reportKey struct {
	round  int
	voided bool
}

// A reporter passes a room's finished rounds to OnRound, one at a time, from a goroutine beside the
// room's. The room's state says which is next, so any instance can take the work up.
type reporter struct {
	room *Room
	wake chan struct{}
	done chan struct{}
	// finish lets a call of OnRound end by itself, and begins no other.
	finish context.CancelFunc

	// These belong to the room's goroutine.
	due      reportKey
	dueSince int64

	// unlogged belongs to the reporter's. The portal has it, but the room does not say so yet.
	unlogged reportKey
}

// noteReports ends a step. The first report that is due starts the reporter, which ctx ends.
func (r *Room) noteReports(ctx context.Context) {
	if r.rooms.OnRound == nil {
		return
	}
	round, voided, _, _ := r.replica.Room().NextReport()
	if r.reporter == nil && round != 0 {
		working, finish := context.WithCancel(ctx)
		p := &reporter{room: r, wake: make(chan struct{}, 1), done: make(chan struct{}), finish: finish}
		r.reporter = p
		r.rooms.running.Go(func() { p.run(working, ctx) })
	}
	if p, due := r.reporter, (reportKey{round, voided}); p != nil && p.due != due {
		p.due, p.dueSince = due, r.rooms.now()
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
}

// needsRoom holds while the room should stay live for a report's sake.
func (p *reporter) needsRoom(now int64) bool {
	return p != nil && p.due.round != 0 && now < p.dueSince+reportPatience.Milliseconds()
}

// settle begins a drain. A report that gets through in time is then in the inbox, and is not repeated.
func (p *reporter) settle() {
	if p == nil {
		return
	}
	p.finish()
	select {
	case <-p.done:
	case <-time.After(reportGrace):
	case <-p.room.rooms.ctx.Done():
	}
}

// run works until ctx ends. A call of OnRound may outlast that, until life ends.
func (p *reporter) run(ctx, life context.Context) {
	defer close(p.done)
	pause := firstReportPause
	for ctx.Err() == nil {
		var wake <-chan struct{}
		var retry <-chan time.Time
		switch made, err := p.reportNext(ctx, life); {
		case errors.Is(err, errClaimed):
			wake, retry = p.wake, time.After(firstReportPause)
		case err != nil:
			retry, pause = time.After(pause), min(2*pause, lastReportPause)
		case made:
			pause = firstReportPause
			continue
		default:
			wake = p.wake
		}
		select {
		case <-wake:
		case <-retry:
		case <-ctx.Done():
		}
	}
}

func (p *reporter) reportNext(ctx, life context.Context) (made bool, err error) {
	r := p.room
	defer func() {
		if cause := recover(); cause != nil {
			r.rooms.Failures.Panicked("a room's report", cause, "room", r.code)
			err = failure.ErrPanic
		}
	}()
	next, err := p.look(ctx, nil)
	if err != nil || next.round == 0 {
		return false, err
	}
	if next.reportKey != p.unlogged {
		if r.rooms.Log.Shared() {
			if next, err = p.claim(ctx, next); err != nil {
				return false, err
			}
		}
		if err := p.tell(ctx, life, next); err != nil {
			return false, err
		}
		p.unlogged = next.reportKey
	}
	e := p.entry(room.Reported, next.round)
	if next.voided {
		e.N = 1
	}
	if _, err = p.look(ctx, e); err == nil {
		p.unlogged = reportKey{}
	}
	return true, err
}

// A dueReport is what the room says of its next report.
type dueReport struct {
	reportKey
	claimedBy    string
	claimedUntil int64
	lesson       int
	presentNames func(*room.Record) *room.Record
}

// look logs the entry, if there is one, and then reads the room as it is stored.
func (p *reporter) look(ctx context.Context, e *room.Entry) (dueReport, error) {
	var due dueReport
	if err := p.room.ask(ctx, e, func(v *View) error {
		if !v.current {
			return errOutOfDate
		}
		if due.round, due.voided, due.claimedBy, due.claimedUntil = v.NextReport(); due.round != 0 {
			due.lesson, _ = slices.BinarySearch(v.LessonStarts(), due.round)
			due.presentNames = v.PresentNames()
		}
		return nil
	}); err != nil {
		return dueReport{}, err // the room may yet write due
	}
	return due, nil
}

func (p *reporter) entry(kind room.Kind, round int) *room.Entry {
	rs := p.room.rooms
	return new(stamped(room.Entry{Kind: kind, At: rs.now(), Round: round, Details: &room.Details{Instance: rs.Liveness.Instance()}}))
}

// claim makes the report this instance's for longer than a call may take.
func (p *reporter) claim(ctx context.Context, due dueReport) (dueReport, error) {
	rs, e := p.room.rooms, p.entry(room.ClaimReport, due.round)
	if due.claimedBy != e.Instance && e.At < due.claimedUntil {
		if _, alive := rs.Liveness.LastSeen(due.claimedBy); alive {
			return due, errClaimed
		}
	}
	e.Since, e.Until = due.claimedUntil, e.At+reportClaim.Milliseconds()
	due, err := p.look(ctx, e)
	if err == nil && (due.claimedBy != e.Instance || due.claimedUntil < rs.now()+reportTimeout.Milliseconds()) {
		err = errClaimed
	}
	return due, err
}

// tell passes over a round that the log has lost for good, which would otherwise hold up all later ones.
func (p *reporter) tell(ctx, life context.Context, due dueReport) error {
	r := p.room
	record, err := p.read(ctx, due.round)
	if errors.Is(err, roomlog.ErrNoRecord) || errors.Is(err, roomlog.ErrDamaged) {
		r.rooms.Logger.Error("cannot tell the portal of a lost round", "room", r.code, "round", due.round, "error", err)
		return nil
	}
	if err == nil {
		err = ctx.Err()
	}
	if err == nil {
		err = p.call(life, Report{r.code, due.lesson, due.voided, due.presentNames(record)})
	}
	if err != nil && ctx.Err() == nil {
		r.rooms.Logger.Warn("the portal has not taken a round yet", "room", r.code, "round", due.round, "error", err)
	}
	return err
}

func (p *reporter) read(ctx context.Context, round int) (*room.Record, error) {
	page, _, err := p.room.Records(ctx, round, round)
	if err != nil {
		return nil, err
	}
	summary, _ := stored.SplitRecord(page[round])
	if summary == nil {
		return nil, roomlog.ErrNoRecord
	}
	return replica.DecodeRecord(summary)
}

// call waits for OnRound even past its timeout, so that a room's calls do not overlap, but not past the
// room's life, so that no call can hold up a shutdown.
func (p *reporter) call(life context.Context, report Report) error {
	rs, result := p.room.rooms, make(chan error, 1)
	ctx, cancel := context.WithTimeout(life, reportTimeout)
	defer cancel()
	go func() {
		err := failure.ErrPanic
		defer func() {
			if cause := recover(); cause != nil {
				rs.Failures.Panicked("the portal's OnRound", cause, "room", report.Code)
			}
			result <- err
		}()
		err = rs.OnRound(ctx, report)
	}()
	select {
	case err := <-result:
		return err
	case <-life.Done():
		return life.Err()
	}
}

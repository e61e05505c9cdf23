package room

import (
	"github.com/sliderace/sliderace/internal/errcode"
	"github.com/sliderace/sliderace/internal/words"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
)

// A bot that the server plays needs no owner: its timed moves enter the log in the countdown, and
// TimePassed entries reveal them. In an open round they are all made at once, for others to race its ghost.

const (
	maxBots    = 8
	botBatchMs = 200 // bots' moves share entries this far apart
	// In a rush, a bot has moves for this long past the limit, in case the host adds time.
	botExtraSeconds = 600
	botRushMoves    = 5000 // after which it begins no other board
)

// A script is the moves that a bot has yet to make.
type script struct {
	Letters string
	Times   []int
}

// A BotTask asks for a Script entry: the moves of one bot for the round that is counting down, or open.
type BotTask struct {
	Racer, Round int
	Level        bot.Level
	Board        puzzle.Board // the bot's first
	rush         *rushTask
}

// A rushTask is a copy of what a bot must know of a rush. A pointer to it keeps BotTask comparable.
type rushTask struct {
	boards       []puzzle.Board
	limitSeconds int
}

// Play returns the Letters and Times for the task's entry. The same seed gives the same game.
func (t BotTask) Play(seed uint64) (letters string, times []int) {
	if t.rush == nil {
		return bot.Play(t.Board, t.Level, seed)
	}
	now := 0
	for i, board := range t.rush.boards {
		more, at := bot.Play(board, t.Level, seed+uint64(i))
		if now > (t.rush.limitSeconds+botExtraSeconds)*1000 || len(letters) > botRushMoves {
			break
		}
		for _, ms := range at {
			times = append(times, now+ms)
		}
		letters, now = letters+more, times[len(times)-1]
	}
	return letters, times
}

// BotTasks lists the bots that have no moves yet. If several instances answer, the first counts.
func (r *Room) BotTasks() []BotTask {
	if r.phase != Countdown && !r.openRoundIsOn() {
		return nil
	}
	var tasks []BotTask
	for _, s := range r.seats {
		if !s.needsScript() {
			continue
		}
		task := BotTask{Racer: s.ID, Round: r.round, Level: s.Level, Board: s.Run.Board}
		if r.race.Rush {
			task.rush = &rushTask{r.race.Boards, r.race.LimitSeconds}
		}
		tasks = append(tasks, task)
	}
	return tasks
}

func (s *seat) needsScript() bool { return s.Level != "" && s.isRacing() && s.Run.Script == nil }

func (r *Room) addBot(e *Entry) *Error {
	level := bot.Level(e.Level)
	if level.Validate() != nil {
		return badSettings("refusal.settings.level", "level", words.Quote(e.Level, 20))
	}
	bots := 0
	for _, s := range r.seats {
		if s.Level != "" {
			bots++
		}
	}
	if bots >= maxBots {
		return refuse(errcode.OverLimit, "refusal.limit.bots", "count", maxBots)
	}
	name := r.botName(e)
	s, refusal := r.addSeat(&seat{Bot: true, Level: level, Name: name.text, NameKey: name.key})
	if refusal != nil {
		return refusal
	}
	switch {
	case r.phase == Countdown:
		r.enter(s)
	case r.openRoundIsOn() && r.now < r.race.Deadline:
		r.enterAtOnce(s)
	}
	r.announceSeat(s)
	return nil
}

func (r *Room) script(e *Entry) *Error {
	s := r.byID[e.Racer]
	if s == nil || !s.needsScript() || e.Round != r.round || len(e.Letters) != len(e.Times) {
		return nil
	}
	switch _, solves := r.race.try(s.Run, e.Letters); {
	case !solves: // the round was called off and begun again, on another board
	case r.race.isOpen():
		r.playAtOnce(s, &script{e.Letters, e.Times})
		r.announceSeat(s)
		r.closeIfAllDone()
	default:
		s.Run.Script = &script{e.Letters, e.Times}
	}
	return nil
}

// playBots makes the scripted moves whose time has come.
func (r *Room) playBots() {
	until := min(int(r.now-r.race.GoAt), r.race.EndMs)
	for _, s := range r.seats {
		if s.isRacing() && s.Run.Script != nil {
			r.playScript(s, s.Run.Script, until)
		}
	}
}

// playScript makes, and takes out of the script, the moves up to so long after go.
func (r *Room) playScript(s *seat, script *script, until int) {
	due := 0
	for due < len(script.Times) && script.Times[due] <= until {
		due++
	}
	for due > 0 && s.isRacing() {
		played := r.play(s, script.Letters[:due], script.Times[:due])
		script.Letters, script.Times, due = script.Letters[played:], script.Times[played:], due-played
		if s.Run.Board.IsSolved() && !r.rushOn(s, s.Run.lastTime()) {
			r.finish(s, s.Run.lastTime())
		}
	}
}

func (r *Room) nextBotMove() int64 {
	next := Never
	for _, s := range r.seats {
		if !s.isRacing() || s.Run.Script == nil {
			continue
		}
		if times := s.Run.Script.Times; len(times) > 0 && times[0] <= r.race.EndMs {
			next = min(next, r.race.GoAt+int64((times[0]/botBatchMs+1)*botBatchMs))
		}
	}
	return next
}

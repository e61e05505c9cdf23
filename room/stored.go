package room

import (
	"github.com/sliderace/sliderace/internal/stored"
	"github.com/sliderace/sliderace/puzzle"
	"github.com/sliderace/sliderace/puzzle/bot"
)

// This file converts between the working types and their stored forms, a pair of functions each. A
// plain conversion stops compiling when a working type changes: write it out then.

func (r *Room) store() stored.RoomV2 {
	return stored.RoomV2{
		Code: r.code, Settings: storeSettings(r.settings), Seeds: stored.SeedsV1(r.seeds),
		Class: stored.Each(r.class, func(p *pupil) stored.PupilV2 { return stored.PupilV2(*p) }), LastPupil: r.lastPupil, LastAt: r.lastAt,
		Seats: stored.Each(r.seats, storeSeat), LastID: r.lastID,
		Former:   stored.Each(r.former, func(f formerSeat) stored.FormerSeatV2 { return stored.FormerSeatV2(f) }),
		Presence: storePresence(r.presence),
		Phase:    string(r.phase), Round: r.round, Race: storeRace(r.race), Last: storeRecord(r.last),
		NextAt: r.nextAt, PlanDone: r.planDone(), PlanRounds: r.planRounds, Before: storeBefore(r.before), NamesVersion: r.namesVersion,
		Voided: r.voided, Homework: r.homework, CountedMs: r.countedMs, StoredMoves: r.storedMoves,
		Bench: stored.Each(r.bench, storeSeat), Retired: r.retired, LessonStarts: r.lessonStarts, EarlierMs: r.earlierMs,
		Swaps:    stored.Each(r.swaps, func(s swap) stored.SwapV2 { return stored.SwapV2(s) }),
		Erasures: stored.ErasuresV2(r.erasures), HostToken: r.hostToken,
		Reports: stored.ReportsV2(r.reports), Match: *storeMatch(&r.match),
	}
}

func loadRoom(f stored.RoomV2) Room {
	return Room{
		code: f.Code, settings: loadSettings(f.Settings), seeds: seeds(f.Seeds),
		class: stored.Each(f.Class, func(p stored.PupilV2) *pupil { return new(pupil(p)) }), lastPupil: f.LastPupil, lastAt: f.LastAt,
		seats: stored.Each(f.Seats, loadSeat), lastID: f.LastID,
		former:   stored.Each(f.Former, func(f stored.FormerSeatV2) formerSeat { return formerSeat(f) }),
		presence: loadPresence(f.Presence),
		phase:    Phase(f.Phase), round: f.Round, race: loadRace(f.Race), last: loadRecord(f.Last),
		nextAt: f.NextAt, planRounds: f.PlanRounds, before: loadBefore(f.Before), namesVersion: f.NamesVersion,
		voided: f.Voided, homework: f.Homework, countedMs: f.CountedMs, storedMoves: f.StoredMoves,
		bench: stored.Each(f.Bench, loadSeat), retired: f.Retired, lessonStarts: f.LessonStarts, earlierMs: f.EarlierMs,
		swaps:    stored.Each(f.Swaps, func(s stored.SwapV2) swap { return swap(s) }),
		erasures: erasures(f.Erasures), hostToken: f.HostToken,
		reports: reports(f.Reports), match: *loadMatch(&f.Match),
	}
}

func storeSettings(s Settings) stored.SettingsV2 {
	return stored.SettingsV2{
		SettingsV1: stored.SettingsV1{
			Kind: s.Kind, Width: s.Width, Height: s.Height, Style: string(s.Style),
			CountdownSeconds: s.CountdownSeconds, LimitSeconds: s.LimitSeconds, FinishSeconds: s.FinishSeconds,
			Classic: s.Classic, HideBoards: s.HideBoards, Locked: s.Locked, WinBy: s.WinBy, StandingsBy: s.StandingsBy,
			Names: s.Names, PauseSeconds: s.PauseSeconds, ShareReplays: s.ShareReplays,
		},
		Depth: s.Depth, Rush: s.Rush, Hints: s.Hints, HeadStarts: s.HeadStarts, Title: s.Title, OpenSeconds: s.OpenSeconds,
		Teams: s.Teams, FirstTo: s.FirstTo, Knockout: s.Knockout, Goal: s.Goal, Reactions: s.Reactions, Language: s.Language,
		Plan: stored.Each(s.Plan, func(p PlanRound) stored.PlanRoundV2 { return stored.PlanRoundV2(p) }),
	}
}

func loadSettings(f stored.SettingsV2) Settings {
	return Settings{
		Kind: f.Kind, Width: f.Width, Height: f.Height, Style: puzzle.Style(f.Style),
		CountdownSeconds: f.CountdownSeconds, LimitSeconds: f.LimitSeconds, FinishSeconds: f.FinishSeconds,
		Classic: f.Classic, HideBoards: f.HideBoards, Locked: f.Locked, WinBy: f.WinBy, StandingsBy: f.StandingsBy,
		Names: f.Names, PauseSeconds: f.PauseSeconds, ShareReplays: f.ShareReplays,
		Depth: f.Depth, Rush: f.Rush, Hints: f.Hints, HeadStarts: f.HeadStarts, Title: f.Title, OpenSeconds: f.OpenSeconds,
		Teams: f.Teams, FirstTo: f.FirstTo, Knockout: f.Knockout, Goal: f.Goal, Reactions: f.Reactions, Language: f.Language,
		Plan: stored.Each(f.Plan, func(p stored.PlanRoundV2) PlanRound { return PlanRound(p) }),
	}
}

func storeSeat(s *seat) stored.SeatV2 {
	return stored.SeatV2{
		ID: s.ID, Name: s.Name, NameKey: s.NameKey, Token: s.Token, Bot: s.Bot, Level: string(s.Level),
		Link: stored.LinkV2(s.Link), HandOverUntil: s.HandOverUntil, LateFor: s.LateFor, Played: s.Played, Left: s.Left,
		Run: storeRun(s.Run), Points: s.Points, SavedMs: s.SavedMs, Standing: s.Standing,
		Person: s.Person, Free: s.Free, Removed: s.Removed, Earlier: stored.EarlierV2(s.Earlier), Team: s.Team, Ready: s.Ready,
		Paces: stored.Each(s.Paces, func(p pace) stored.PaceV2 { return stored.PaceV2(p) }),
	}
}

func loadSeat(f stored.SeatV2) *seat {
	return &seat{
		ID: f.ID, Name: f.Name, NameKey: f.NameKey, Token: f.Token, Bot: f.Bot, Level: bot.Level(f.Level),
		Link: link(f.Link), HandOverUntil: f.HandOverUntil, LateFor: f.LateFor, Played: f.Played, Left: f.Left,
		Run: loadRun(f.Run), Points: f.Points, SavedMs: f.SavedMs, Standing: f.Standing,
		Person: f.Person, Free: f.Free, Removed: f.Removed, Earlier: earlier(f.Earlier), Team: f.Team, Ready: f.Ready,
		Paces: stored.Each(f.Paces, func(p stored.PaceV2) pace { return pace(p) }),
	}
}

func storeRun(u *run) *stored.SeatRunV2 {
	if u == nil {
		return nil
	}
	return &stored.SeatRunV2{
		State: string(u.State), Board: u.Board.String(), Letters: string(u.Letters), Times: u.Times,
		Script: (*stored.ScriptV1)(u.Script), EnteredAt: u.EnteredAt,
		FirstArrival: u.FirstArrival, LastArrival: u.LastArrival, Reconnected: u.Reconnected,
		DowntimeMs: u.DowntimeMs, Ms: u.Ms, ServerMs: u.ServerMs, ClientMs: u.ClientMs, Hurried: u.Hurried,
		Boards: u.Boards, SolvedBy: u.SolvedBy, Hints: u.Hints, HintedFor: u.HintedFor,
		HeadStart: stored.HeadStartV2{Moves: u.HeadStart.Moves, Percent: u.HeadStart.Percent, Board: u.HeadStart.Board.String()},
		OwnClock:  stored.OwnClockV2(u.ownClock), Replaces: storeRun(u.Replaces),
	}
}

func loadRun(f *stored.SeatRunV2) *run {
	if f == nil {
		return nil
	}
	return &run{
		State: State(f.State), Board: loadBoard(f.Board), Letters: []byte(f.Letters), Times: f.Times,
		Script: (*script)(f.Script), EnteredAt: f.EnteredAt,
		FirstArrival: f.FirstArrival, LastArrival: f.LastArrival, Reconnected: f.Reconnected,
		DowntimeMs: f.DowntimeMs, Ms: f.Ms, ServerMs: f.ServerMs, ClientMs: f.ClientMs, Hurried: f.Hurried,
		Boards: f.Boards, SolvedBy: f.SolvedBy, Hints: f.Hints, HintedFor: f.HintedFor,
		HeadStart: headStart{f.HeadStart.Moves, f.HeadStart.Percent, loadBoard(f.HeadStart.Board)},
		ownClock:  ownClock(f.OwnClock), Replaces: loadRun(f.Replaces),
	}
}

// loadBoard gives the zero Board for a damaged one, which checkWhole refuses.
func loadBoard(text string) puzzle.Board {
	if board, err := puzzle.Parse(text); err == nil {
		return board
	}
	return puzzle.Board{}
}

func storePresence(p presence) stored.PresenceV1 {
	return stored.PresenceV1{
		Hosts:      stored.Each(p.Hosts, func(h hostLink) stored.HostLinkV1 { return stored.HostLinkV1(h) }),
		HostLeftAt: p.HostLeftAt, HostAway: p.HostAway, Silent: p.Silent, GraceUntil: p.GraceUntil,
	}
}

func loadPresence(f stored.PresenceV1) presence {
	return presence{
		Hosts:      stored.Each(f.Hosts, func(h stored.HostLinkV1) hostLink { return hostLink(h) }),
		HostLeftAt: f.HostLeftAt, HostAway: f.HostAway, Silent: f.Silent, GraceUntil: f.GraceUntil,
	}
}

func storeRace(r *race) *stored.RaceV2 {
	if r == nil {
		return nil
	}
	return &stored.RaceV2{
		Rules: r.Rules, Size: stored.SizeV1(r.Size), LimitSeconds: r.LimitSeconds, FinishSeconds: r.FinishSeconds,
		WinBy: r.WinBy, Classic: r.Classic, InPlan: r.InPlan, Seed: r.Seed, Board: r.Boards[0].String(),
		Replaces: r.Replaces, GoAt: r.GoAt, EndMs: r.EndMs, Moves: r.Moves, Delivered: r.Delivered,
		PlanIndex: r.PlanIndex, ChosenSeed: r.ChosenSeed, ClosesAt: r.ClosesAt, ClosingFor: r.ClosingFor,
		FinishedAt: r.FinishedAt, FirstSolveMs: r.FirstSolveMs, Won: r.Won, EndedBy: r.EndedBy,
		Depth: r.Depth, Rush: r.Rush, HeadStarts: r.HeadStarts, BestPace: r.BestPace,
		OpenSeconds: r.OpenSeconds, Deadline: r.Deadline, Challenger: r.Challenger,
		InMatch: r.InMatch, Draws: r.Draws, MatchBefore: storeMatch(r.MatchBefore), Goal: r.Goal,
	}
}

func loadRace(f *stored.RaceV2) *race {
	if f == nil {
		return nil
	}
	boards := []puzzle.Board{loadBoard(f.Board)}
	if f.Rush {
		boards, _ = puzzle.Rush(f.Seed, puzzle.Size(f.Size)) // none for a damaged one
	}
	return &race{
		Rules: f.Rules, format: format{puzzle.Size(f.Size), f.LimitSeconds, f.Depth, f.Rush, f.OpenSeconds}, FinishSeconds: f.FinishSeconds,
		WinBy: f.WinBy, Classic: f.Classic, InPlan: f.InPlan, Seed: f.Seed, Boards: boards,
		Replaces: f.Replaces, GoAt: f.GoAt, EndMs: f.EndMs, Moves: f.Moves, Delivered: f.Delivered,
		PlanIndex: f.PlanIndex, ChosenSeed: f.ChosenSeed, ClosesAt: f.ClosesAt, ClosingFor: f.ClosingFor,
		FinishedAt: f.FinishedAt, FirstSolveMs: f.FirstSolveMs, Won: f.Won, EndedBy: f.EndedBy,
		HeadStarts: f.HeadStarts, BestPace: f.BestPace, Deadline: f.Deadline, Challenger: f.Challenger,
		InMatch: f.InMatch, Draws: f.Draws, MatchBefore: loadMatch(f.MatchBefore), Goal: f.Goal,
	}
}

func storeMatch(m *match) *stored.MatchV2 {
	if m == nil {
		return nil
	}
	form := &stored.MatchV2{Seeds: m.Seeds, Lot: m.Lot, Gone: m.Gone}
	for _, o := range m.Outcomes {
		form.Outcomes = append(form.Outcomes, stored.OutcomeV2{Round: o.Round, Needed: o.Needed, Marks: stored.Each(o.Marks, func(m mark) stored.MatchMarkV2 { return stored.MatchMarkV2(m) })})
	}
	return form
}

func loadMatch(f *stored.MatchV2) *match {
	if f == nil {
		return nil
	}
	m := &match{Seeds: f.Seeds, Lot: f.Lot, Gone: f.Gone}
	for _, o := range f.Outcomes {
		m.Outcomes = append(m.Outcomes, outcome{o.Round, stored.Each(o.Marks, func(f stored.MatchMarkV2) mark { return mark(f) }), o.Needed})
	}
	return m
}

func storeBefore(b *before) *stored.BeforeV2 {
	if b == nil {
		return nil
	}
	form := &stored.BeforeV2{Race: storeRace(b.race), Last: storeRecord(b.last), Runs: map[int]*stored.SeatRunV2{}}
	for id, run := range b.runs {
		form.Runs[id] = storeRun(run)
	}
	return form
}

func loadBefore(f *stored.BeforeV2) *before {
	if f == nil {
		return nil
	}
	b := &before{race: loadRace(f.Race), last: loadRecord(f.Last), runs: map[int]*run{}}
	for id, run := range f.Runs {
		b.runs[id] = loadRun(run)
	}
	return b
}

func storeRecord(rec *Record) *stored.RecordV2 {
	if rec == nil {
		return nil
	}
	return &stored.RecordV2{
		Version: stored.Version, Round: rec.Round, Seed: rec.Seed, Width: rec.Width, Height: rec.Height, Tiles: rec.Tiles,
		LimitSeconds: rec.LimitSeconds, WinBy: rec.WinBy, StartedAt: rec.StartedAt, DurationMs: rec.DurationMs,
		Depth: rec.Depth, Rush: rec.Rush, Boards: rec.Boards, ClosedAt: rec.ClosedAt, Goal: rec.Goal, Together: rec.Together,
		Results: stored.Each(rec.Results, storeResult),
		Runs:    stored.Each(rec.Runs, func(u Run) stored.RunV2 { return stored.RunV2(u) }),
	}
}

func loadRecord(f *stored.RecordV2) *Record {
	if f == nil {
		return nil
	}
	return &Record{
		Version: replayVersion, Round: f.Round, Seed: f.Seed, Width: f.Width, Height: f.Height, Tiles: f.Tiles,
		LimitSeconds: f.LimitSeconds, WinBy: f.WinBy, StartedAt: f.StartedAt, DurationMs: f.DurationMs,
		Depth: f.Depth, Rush: f.Rush, Boards: f.Boards, ClosedAt: f.ClosedAt, Goal: f.Goal, Together: f.Together,
		Results: stored.Each(f.Results, loadResult),
		Runs:    stored.Each(f.Runs, func(u stored.RunV2) Run { return Run(u) }),
	}
}

func storeResult(r Result) stored.ResultV2 {
	return stored.ResultV2{
		Racer: r.Racer, Name: r.Name, Place: r.Place, Solved: r.Solved, Ms: r.Ms, Moves: r.Moves,
		Points: r.Points, Distance: r.Distance, GaveUp: r.GaveUp, Bot: r.Bot, ServerMs: r.ServerMs, ClientMs: r.ClientMs,
		Reconnected: r.Reconnected, Outage: r.Outage, Home: r.Home, Flags: r.Flags,
		Boards: r.Boards, Hints: r.Hints, HeadStart: r.HeadStart, BegunAt: r.BegunAt, RunCount: r.Runs, Claimed: r.Claimed,
		Team: r.Team, Opponent: r.Opponent,
		FlagPhrases: stored.Each(r.FlagPhrases, func(p Phrase) stored.PhraseV2 { return stored.PhraseV2(p) }),
	}
}

func loadResult(f stored.ResultV2) Result {
	return Result{
		Racer: f.Racer, Name: f.Name, Place: f.Place, Solved: f.Solved, Ms: f.Ms, Moves: f.Moves,
		Points: f.Points, Distance: f.Distance, GaveUp: f.GaveUp, Bot: f.Bot, ServerMs: f.ServerMs, ClientMs: f.ClientMs,
		Reconnected: f.Reconnected, Outage: f.Outage, Home: f.Home, Flags: f.Flags,
		Boards: f.Boards, Hints: f.Hints, HeadStart: f.HeadStart, BegunAt: f.BegunAt, Runs: f.RunCount, Claimed: f.Claimed,
		Team: f.Team, Opponent: f.Opponent,
		FlagPhrases: stored.Each(f.FlagPhrases, func(p stored.PhraseV2) Phrase { return Phrase(p) }),
	}
}

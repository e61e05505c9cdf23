package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/sliderace/sliderace/cmd/sliderace/internal/load"
)

type loadCmd struct {
	URLs       []string      `arg:"" name:"server-url" help:"The server's home page. Give several for instances that share a Redis."`
	Rooms      int           `default:"20" help:"Rooms to create."`
	Racers     int           `default:"30" help:"Racers in each room."`
	Spectators int           `default:"0" help:"Spectators of each room."`
	Pace       float64       `default:"5" help:"Moves a second from each racer."`
	Duration   time.Duration `default:"30s" help:"How long to race, up to 1h."`
	Wait       time.Duration `default:"10s" help:"How long after the end a move may still arrive."`
	HostKey    string        `env:"SLIDERACE_HOST_KEY" placeholder:"KEY" help:"The server's key for creating rooms, if it has one."`
	JSON       bool          `help:"Print the report as JSON."`
}

func (c *loadCmd) Run(ctx context.Context, con *console) error {
	plan, err := c.plan()
	if err != nil {
		return err
	}
	report, err := load.Run(ctx, plan, func(p load.Progress) { c.showProgress(con, p) })
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(con.out).Encode(report)
	} else {
		_, err = fmt.Fprint(con.out, loadReportText(report))
	}
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return exitInterrupted
	case !report.Passed:
		return exitFailed
	}
	return nil
}

func (c *loadCmd) plan() (load.Plan, error) {
	const most = 100_000
	plan := load.Plan{
		HostKey: c.HostKey, Rooms: c.Rooms, Racers: c.Racers, Spectators: c.Spectators, Pace: c.Pace, Duration: c.Duration, Wait: c.Wait,
	}
	switch {
	case min(c.Rooms, c.Racers) < 1 || c.Spectators < 0 || max(c.Rooms, c.Racers, c.Spectators) > most:
		return plan, fmt.Errorf("--rooms and --racers must be 1 to %d, and --spectators 0 to %[1]d", most)
	case c.Racers+c.Spectators < 2:
		return plan, errors.New("a move needs someone to reach: ask for 2 --racers, or add --spectators")
	case !(c.Pace > 0 && c.Pace <= 1000): // so written to refuse NaN
		return plan, errors.New("--pace must be above 0, and 1000 at most")
	case c.Duration <= 0 || c.Duration > time.Hour || c.Wait <= 0:
		return plan, errors.New("--duration and --wait must be above 0, and --duration 1h at most")
	case c.Pace*c.Duration.Seconds() < 1:
		return plan, errors.New("at this --pace, --duration is too short for a move")
	}
	for _, given := range c.URLs {
		home := given
		if !strings.Contains(home, "://") {
			home = "http://" + home
		}
		u, err := url.Parse(home)
		if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || strings.ContainsAny(home, "?#") {
			return plan, fmt.Errorf("%q is not a server's URL, which looks like http://host:8080", given)
		}
		plan.URLs = append(plan.URLs, strings.TrimRight(home, "/"))
	}
	return plan, nil
}

func (c *loadCmd) showProgress(con *console, p load.Progress) {
	if !p.Racing {
		fmt.Fprintf(con.err, "setting up: %d of %d viewers are in\n", p.Viewers, c.Rooms*(c.Racers+c.Spectators))
		return
	}
	fmt.Fprintf(con.err, "%v of %v: %d moves sent, %d delivered, p99 %.1f ms\n",
		p.Elapsed.Round(time.Second), c.Duration, p.Sent, p.Delivered, p.P99.Seconds()*1e3)
}

func loadReportText(r load.Report) string {
	text := fmt.Sprintf("rooms %d, racers %d, spectators %d, for %.1f s\n", r.Rooms, r.Racers, r.Spectators, r.Seconds) +
		fmt.Sprintf("moves: %d delivered of %d sent\n", r.Delivered, r.Sent) +
		fmt.Sprintf("delay: p50 %.1f ms, p99 %.1f ms, max %.1f ms\n", r.P50Ms, r.P99Ms, r.MaxMs)
	for _, warning := range r.Warnings {
		text += "warning: " + printable(warning) + "\n"
	}
	if r.Passed {
		return text + "passed\n"
	}
	return text + "failed\n"
}

package main

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const docsFolder, chartName = "../../docs", "performance.svg"

// A block is the Markdown that goes between the markers <!-- bench:NAME --> and <!-- /bench:NAME -->.
type block struct{ name, text string }

// A page is a file with markers, by its path from this folder.
type page struct {
	path   string
	blocks []block
}

func (r *results) pages() []page {
	return []page{
		{"../../README.md", []block{{"headline", r.standings(cpuMeasure, p99Measure, memoryMeasure)}}},
		{docsFolder + "/performance.md", []block{
			{"run", r.runText()}, {"standings", r.standings(cpuMeasure, p99Measure, memoryMeasure, bytesMeasure)},
			{"comparison", r.comparison()}, {"probes", r.probeTable()}, {"sizing", r.sizing()},
		}},
	}
}

// publish prints the tables, and writes the chart beside the raw file. With docs, it fills the pages too.
func (r *results) publish(file string, docs bool) error {
	fmt.Print(r.runText(), "\n", r.comparison(), "\n", r.targetTable())
	chart := filepath.Join(filepath.Dir(file), chartName)
	if docs {
		chart = filepath.Join(docsFolder, chartName)
		for _, p := range r.pages() {
			if err := p.write(); err != nil {
				return fmt.Errorf("%s: %w", p.path, err)
			}
		}
	}
	log.Printf("raw results: %s; chart: %s", file, chart)
	return os.WriteFile(chart, []byte(r.chart()), 0o644)
}

func (p page) write() error {
	old, err := os.ReadFile(p.path)
	if err != nil {
		return err
	}
	text, err := fill(string(old), p.blocks)
	if err != nil {
		return err
	}
	return os.WriteFile(p.path, []byte(text), 0o644)
}

func fill(page string, blocks []block) (string, error) {
	for _, b := range blocks {
		start, end := "<!-- bench:"+b.name+" -->\n", "<!-- /bench:"+b.name+" -->"
		before, rest, _ := strings.Cut(page, start)
		_, after, marked := strings.Cut(rest, end)
		if !marked {
			return "", fmt.Errorf("no pair of markers for bench:%s", b.name)
		}
		page = before + start + "\n" + b.text + "\n" + end + after
	}
	return page, nil
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

// heading begins a table whose columns after the first hold numbers.
func heading(cells ...string) string {
	return row(cells...) + "|---|" + strings.Repeat("--:|", len(cells)-1) + "\n"
}

// figure keeps about three digits.
func figure(value float64) string {
	switch {
	case value >= 100:
		return fmt.Sprintf("%.0f", value)
	case value >= 10:
		return fmt.Sprintf("%.1f", value)
	}
	return fmt.Sprintf("%.2f", value)
}

// spread is the median, then the lowest and the highest.
func (s sample) spread(of func(trial) float64) string {
	values := s.values(of)
	return fmt.Sprintf("%s (%s–%s)", figure(median(values)), figure(slices.Min(values)), figure(slices.Max(values)))
}

func (r *results) runText() string {
	text := fmt.Sprintf("Measured on %s, on %s, which the servers shared with the driver. Each trial warmed up for %s and was measured for %s.\n\nVersions: %s.\n",
		r.Date, r.Hardware, r.WarmUp, r.Span, strings.Join(r.Versions, ", "))
	if all := sample(slices.DeleteFunc(slices.Clone(r.Trials), func(t trial) bool { return t.Sent == 0 })); len(all) > 0 {
		text += fmt.Sprintf("\nThe driver used at most %.2f cores, and in its worst trial sent 99%% of moves within %.1f ms of their time.\n",
			slices.Max(all.values(trial.driverCores)), slices.Max(all.values(func(t trial) float64 { return t.DriverLateP99 })))
	}
	for _, failure := range r.failures() {
		text += "\nFailed, and left out: " + strings.Join(strings.Fields(failure), " ") + "\n"
	}
	return text
}

func (r *results) comparison() string {
	text := "![Each server's cost on each load](" + chartName + ")\n"
	for _, l := range loads {
		rows := ""
		for _, s := range servers {
			if trials := r.sample(l, s); len(trials) > 0 {
				rows += trials.row(l, s)
			}
		}
		switch {
		case rows == "":
		case l.Pace == 0:
			text += "\n" + heading(l.Name, "KB a connection", "memory, MB", "CPU, µs a join", "turns") + rows
		default:
			text += "\n" + heading(l.Name, "CPU, µs a move", "p99, ms", "bytes a viewer a second", "memory, MB", "of it files", "frames a move", "delivered", "turns") + rows
		}
	}
	return text
}

func (s sample) row(l load, on server) string {
	turns := fmt.Sprint(len(s))
	if l.Pace == 0 {
		return row(on.title, s.spread(trial.kilobytesEach), s.spread(trial.megabytes), s.spread(trial.joinCPU), turns)
	}
	p99, delivered := s.spread(trial.p99), s.delivered()
	if on.key == floor.key { // its frames stand for no particular move
		p99, delivered = "–", "–"
	}
	return row(on.title, s.spread(trial.cpuPerMove), p99, s.spread(trial.bytesEach), s.spread(trial.megabytes),
		figure(s.median(trial.fileMegabytes)), figure(s.median(trial.framesPerMove)), delivered, turns)
}

func (s sample) delivered() string {
	due, delivered := 0, 0
	for _, t := range s {
		due, delivered = due+t.Due, delivered+t.Delivered
	}
	if delivered == due {
		return "all"
	}
	return fmt.Sprintf("%d of %d", delivered, due)
}

func (r *results) probeTable() string {
	text := row("what", "measured") + "|---|---|\n"
	for _, f := range r.probeFindings() {
		text += row(f.What, f.Measured)
	}
	return text
}

// sizing applies the formulas of docs/performance.md to the measured costs.
func (r *results) sizing() string {
	const headroom = 2
	text := heading("racing at once", "sliderace's cores", "Redis's cores", "memory, GB", "traffic out, Mbit/s")
	for _, plan := range []struct {
		title  string
		racers float64
		load   load
		server server
	}{
		{"a school of 1,000, embedded", 1e3, school, ours},
		{"a million in classes of 30", 1e6, school, oursRedis},
		{"a million in rooms of 4", 1e6, friends, oursRedis},
	} {
		s := r.sample(plan.load, plan.server)
		if len(s) == 0 {
			continue
		}
		cores := func(cpu func(trial) float64) string {
			return figure(headroom * plan.racers * humanPace * s.median(func(t trial) float64 { return t.perMove(cpu(t)) }) / 1e6)
		}
		memory := s.median(func(t trial) float64 { return t.EmptyMemory }) + plan.racers*s.median(trial.kilobytesEach)*1e3
		text += row(plan.title, cores(func(t trial) float64 { return t.CPU - t.RedisCPU }), cores(func(t trial) float64 { return t.RedisCPU }),
			figure(memory/1e9), figure(plan.racers*s.median(trial.bytesEach)*8/1e6))
	}
	return text
}

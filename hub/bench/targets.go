package main

import "fmt"

// A measure is a column of the comparison.
type measure struct {
	name string
	of   func(trial) float64
}

var (
	cpuMeasure    = measure{"CPU", trial.cpuPerMove}
	p99Measure    = measure{"p99", trial.p99}
	bytesMeasure  = measure{"bytes", trial.bytesEach}
	memoryMeasure = measure{"memory", trial.megabytes}
)

// bestPeer is the one whose median is lowest. Its sample is empty if none has played the load.
func (r *results) bestPeer(l load, m measure) (best server) {
	var lowest sample
	for _, p := range peers {
		if s := r.sample(l, p); len(s) > 0 && (lowest == nil || s.median(m.of) < lowest.median(m.of)) {
			best, lowest = p, s
		}
	}
	return best
}

// findings judges every target that the results can speak to.
func (r *results) findings() (all []finding) {
	atMost := func(l load, m measure, own, other server, limit float64) {
		if a, b := r.sample(l, own), r.sample(l, other); len(a) > 0 && len(b) > 0 {
			ratio := a.median(m.of) / b.median(m.of)
			all = append(all, found(fmt.Sprintf("%s: %s of %s", l.Name, m.name, own.title), "%.2f times that of %s", ratio, other.title).
				against(fmt.Sprintf("%.2f times", limit), ratio <= limit))
		}
	}
	atMost(friends, cpuMeasure, ours, r.bestPeer(friends, cpuMeasure), 1/1.2)
	atMost(friends, memoryMeasure, ours, centrifuge, 1.2)
	atMost(school, cpuMeasure, ours, floor, 1.1)
	for _, l := range []load{stadium, hall} {
		atMost(l, cpuMeasure, ours, r.bestPeer(l, cpuMeasure), 1)
	}
	for _, l := range []load{friends, stadium, hall} {
		atMost(l, p99Measure, ours, r.bestPeer(l, p99Measure), 1.05)
	}
	for _, l := range loads {
		if l.Pace > 0 {
			atMost(l, cpuMeasure, oursRedis, ours, 1.4)
			atMost(l, p99Measure, oursRedis, ours, 1.25)
		}
	}
	return append(all, r.probeFindings()...)
}

func (r *results) probeFindings() (all []finding) {
	for _, p := range r.Probes {
		all = append(all, p.Findings...)
	}
	return all
}

func (r *results) targetTable() string {
	text := row("what", "measured", "target", "result") + "|---|---|---|---|\n"
	for _, f := range r.findings() {
		verdict := "**missed**"
		if f.Met {
			verdict = "met"
		}
		text += row(f.What, f.Measured, f.Target, verdict)
	}
	return text
}

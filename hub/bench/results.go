package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// results is the raw file: all that the tables and the chart are made from.
type results struct {
	Date     string        `json:"date"`
	Hardware string        `json:"hardware"`
	Versions []string      `json:"versions"`
	Repeats  int           `json:"repeats"`
	WarmUp   string        `json:"warmUp"`
	Span     string        `json:"span"`
	Trials   []trial       `json:"trials"`
	Probes   []probeResult `json:"probes"`
}

// save replaces the file in one step, so that it is whole whenever the run ends.
func (r *results) save(file string) error {
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(file+".new", text, 0o644); err != nil {
		return err
	}
	return os.Rename(file+".new", file)
}

func readResults(file string) (*results, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	r := new(results)
	if err := json.Unmarshal(text, r); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return r, nil
}

// A sample is the trials of one server on one load that ran to the end.
type sample []trial

func (r *results) sample(l load, s server) (trials sample) {
	for _, t := range r.Trials {
		if t.Load.Name == l.Name && t.Server == s.key && t.Error == "" {
			trials = append(trials, t)
		}
	}
	return trials
}

func (s sample) values(of func(trial) float64) (values []float64) {
	for _, t := range s {
		values = append(values, of(t))
	}
	return values
}

func (s sample) median(of func(trial) float64) float64 { return median(s.values(of)) }

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// cost is the figure by which servers are ranked on the load.
func (l load) cost() (of func(trial) float64, unit string) {
	if l.Pace == 0 {
		return trial.kilobytesEach, "KB a connection"
	}
	return trial.cpuPerMove, "µs a move"
}

func (r *results) failures() (failures []string) {
	for _, t := range r.Trials {
		if t.Error != "" {
			failures = append(failures, fmt.Sprintf("%s on %s: %s", t.Server, t.Load.Name, t.Error))
		}
	}
	for _, p := range r.Probes {
		if p.Error != "" {
			failures = append(failures, p.Name+": "+p.Error)
		}
	}
	return failures
}

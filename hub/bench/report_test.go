package main

import (
	"encoding/xml"
	"os"
	"slices"
	"strings"
	"testing"
)

func costing(s server, p99 float64, costs ...float64) (trials []trial) {
	for _, cost := range costs {
		trials = append(trials, trial{Server: s.key, Load: school, Seconds: 1, Sent: 10, CPU: 10 * cost, P99: p99, Due: 300, Delivered: 300})
	}
	return trials
}

func TestThePageIsFilledFromMediansAndTheCheapestPeer(t *testing.T) {
	r := &results{Trials: costing(ours, 52, 100, 400, 90)}
	r.Trials = append(r.Trials, costing(peers[0], 40, 300)...)
	r.Trials = append(r.Trials, costing(peers[1], 55, 140)...)
	r.Trials = append(r.Trials, trial{Server: peers[2].key, Load: school, Error: "it\ncrashed"})
	r.Trials[0].Delivered--

	docs := r.pages()[1]
	old, err := os.ReadFile(docs.path)
	if err != nil {
		t.Fatal(err)
	}
	page, err := fill(string(old), docs.blocks)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| sliderace | 100 (90.0–400) |", "| 899 of 900 |", "| school: 20 rooms of 30 | – | – |",
		"socketio on school: it crashed", "| a school of 1,000, embedded | 1.00 |", "## Method",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if again, _ := fill(page, docs.blocks); again != page {
		t.Error("filling it again changed the page")
	}
	if _, err := fill("no markers", docs.blocks); err == nil {
		t.Error("a page without markers was accepted")
	}
	var chart struct {
		Bars []struct{} `xml:"g>rect"`
	}
	if err := xml.Unmarshal([]byte(r.chart()), &chart); err != nil || len(chart.Bars) != 3 {
		t.Errorf("the chart has %d bars: %v", len(chart.Bars), err)
	}
}

func TestAheadMeansAheadOfEveryTurnOfEveryPeer(t *testing.T) {
	for want, other := range map[string][]float64{
		"**ahead**: 0.50 × Colyseus": {111, 300, 400},
		"level: 0.50 × Colyseus":     {109, 300, 400},
		"behind: 1.25 × centrifuge":  {70, 80, 89},
	} {
		r := &results{Trials: slices.Concat(costing(ours, 0, 90, 100, 110), costing(peers[0], 0, 200), costing(centrifuge, 0, other...))}
		if got := r.standing(school, cpuMeasure); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAFailedTurnLeavesNoStanding(t *testing.T) {
	r := &results{Trials: slices.Concat(costing(ours, 0, 90), costing(centrifuge, 0, 200), []trial{{Server: ours.key, Load: school, Error: "it crashed"}})}
	if got := r.standing(school, cpuMeasure); got != "–" {
		t.Errorf("got %q", got)
	}
}

func TestATargetIsJudgedOnMedians(t *testing.T) {
	r := &results{Trials: slices.Concat(costing(ours, 50, 100, 111, 400), costing(floor, 0, 100), costing(oursRedis, 60, 150))}
	for _, want := range []string{"1.11 times that of floor | 1.10 times | **missed** |", "1.35 times that of sliderace | 1.40 times | met |"} {
		if !strings.Contains(r.targetTable(), want) {
			t.Errorf("%q is not in\n%s", want, r.targetTable())
		}
	}
}

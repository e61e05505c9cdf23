package main

import (
	"encoding/xml"
	"os"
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

	old, err := os.ReadFile("../../docs/performance.md")
	if err != nil {
		t.Fatal(err)
	}
	page, err := fill(string(old), r.blocks())
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| sliderace | 100 (90.0–400) |", "| 899 of 900 |", "centrifuge needs 1.40 times our CPU | **missed** |",
		"52.0 ms against 55.0 ms | met |", "socketio on school: it crashed", "| a school of 1,000, embedded | 1.00 |", "## Method",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if again, _ := fill(page, r.blocks()); again != page {
		t.Error("filling it again changed the page")
	}
	if _, err := fill("no markers", r.blocks()); err == nil {
		t.Error("a page without markers was accepted")
	}
	var chart struct {
		Bars []struct{} `xml:"g>rect"`
	}
	if err := xml.Unmarshal([]byte(r.chart()), &chart); err != nil || len(chart.Bars) != 3 {
		t.Errorf("the chart has %d bars: %v", len(chart.Bars), err)
	}
}

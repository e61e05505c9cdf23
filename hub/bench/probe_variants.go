package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/sliderace/sliderace/hub/bench/internal/driver"
)

func (b *bench) acrossInstances(ctx context.Context) (result probeResult, err error) {
	spread := oursRedis
	spread.spread = true
	one, err := b.trial(ctx, oursRedis, school)
	if err != nil {
		return result, err
	}
	two, err := b.trial(ctx, spread, school)
	if err != nil {
		return result, err
	}
	return probeResult{Raw: []trial{one, two}, Findings: []finding{
		found("The school load with every room on two instances", "%.2f times the p99 on one, and %.2f times the CPU", two.P99/one.P99, two.cpuPerMove()/one.cpuPerMove()).
			against("1.25 times the p99", two.P99 <= 1.25*one.P99 && two.Delivered == two.Due),
	}}, nil
}

// kindsOfRound plays each kind at the same time as a plain race, so that both meet the machine in the same state.
func (b *bench) kindsOfRound(ctx context.Context) (result probeResult, err error) {
	l := racing("kinds", driver.Shape{Rooms: 10, Racers: 32}) // a knockout of 32 has no byes
	var ratios []float64
	var texts []string
	for _, kind := range []struct{ name, settings string }{
		{"a rush", `,"rush":true`},
		{"an open round", `,"openSeconds":3600`},
		{"teams", `,"teams":4`},
		{"a knockout", `,"knockout":true`},
		{"fewest moves", `,"winBy":"moves","hints":true`},
	} {
		variant := ours
		variant.protocol = driver.Sliderace{Settings: kind.settings}
		var pair [2]trial
		var group errgroup.Group
		for i, s := range []server{ours, variant} {
			group.Go(func() (err error) {
				pair[i], err = b.trial(ctx, s, l)
				return err
			})
		}
		if err := group.Wait(); err != nil {
			return result, fmt.Errorf("%s: %w", kind.name, err)
		}
		ratio := pair[1].cpuPerMove() / pair[0].cpuPerMove()
		ratios, texts = append(ratios, ratio), append(texts, fmt.Sprintf("%s %.2f", kind.name, ratio))
	}
	return probeResult{Raw: ratios, Findings: []finding{
		found("CPU a move, as a multiple of a plain race's", "%s", strings.Join(texts, "; ")).against("1.2 times", slices.Max(ratios) <= 1.2),
	}}, nil
}

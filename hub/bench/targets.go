package main

import (
	"fmt"
	"strings"
)

// findings judges every target that the results can speak to.
func (r *results) findings() (all []finding) {
	for _, l := range loads {
		all = append(all, r.againstPeers(l)...)
	}
	if own, bare := r.sample(school, ours), r.sample(school, floor); len(own) > 0 && len(bare) > 0 {
		ratio := own.median(trial.cpuPerMove) / bare.median(trial.cpuPerMove)
		all = append(all, found("school: at most 1.2 times the floor's CPU (an aim)", ratio <= 1.2, "%.2f times", ratio))
	}
	all = append(all, r.redisAgainstEmbedded()...)
	if own := r.sample(idle, ours); len(own) > 0 {
		each := own.median(trial.kilobytesEach)
		all = append(all, found("At most 20 KB for an idle connection", each <= 20, "%.1f KB", each))
	}
	for _, p := range r.Probes {
		all = append(all, p.Findings...)
	}
	return all
}

// againstPeers compares sliderace with the peer whose cost on the load is lowest.
func (r *results) againstPeers(l load) []finding {
	cost, _ := l.cost()
	var best sample
	var title string
	for _, p := range peers {
		if s := r.sample(l, p); len(s) > 0 && (best == nil || s.median(cost) < best.median(cost)) {
			best, title = s, p.title
		}
	}
	own := r.sample(l, ours)
	if len(own) == 0 || best == nil {
		return nil
	}
	ratio, resource := best.median(cost)/own.median(cost), "CPU"
	if l.Pace == 0 {
		resource = "memory"
	}
	measured := fmt.Sprintf("%s needs %.2f times our %s", title, ratio, resource)
	if l != school {
		return []finding{{l.Name + ": ahead of every peer", measured, ratio > 1}}
	}
	ourP99, theirP99 := own.median(trial.p99), best.median(trial.p99)
	return []finding{
		{"school: the best peer needs at least 1.5 times our CPU", measured, ratio >= 1.5},
		found("school: p99 no worse than that peer's", ourP99 <= theirP99, "%.1f ms against %.1f ms", ourP99, theirP99),
	}
}

func (r *results) redisAgainstEmbedded() []finding {
	var ratios []string
	met := true
	for _, l := range loads {
		if own, withRedis := r.sample(l, ours), r.sample(l, oursRedis); l.Pace > 0 && len(own) > 0 && len(withRedis) > 0 {
			ratio := withRedis.median(trial.cpuPerMove) / own.median(trial.cpuPerMove)
			ratios, met = append(ratios, fmt.Sprintf("%s %.2f", l.Name, ratio)), met && ratio <= 1.5
		}
	}
	if ratios == nil {
		return nil
	}
	return []finding{{"With Redis, at most 1.5 times the embedded CPU", strings.Join(ratios, ", "), met}}
}

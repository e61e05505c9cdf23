package main

import (
	"fmt"
	"slices"
)

// standing sets sliderace beside the best peer. It is ahead only if its worst turn beat every turn of
// every peer, and behind only if some peer's worst turn beat all of its own.
func (r *results) standing(l load, m measure) string {
	own, best := r.sample(l, ours), r.bestPeer(l, m)
	if len(own) == 0 || best.key == "" || !r.wentWell(l) {
		return "–"
	}
	ahead, behind := true, false
	for _, p := range peers {
		if theirs := r.sample(l, p).values(m.of); len(theirs) > 0 {
			ahead = ahead && slices.Max(own.values(m.of)) < slices.Min(theirs)
			behind = behind || slices.Max(theirs) < slices.Min(own.values(m.of))
		}
	}
	word := "level"
	if ahead {
		word = "**ahead**"
	} else if behind {
		word = "behind"
	}
	return fmt.Sprintf("%s: %.2f × %s", word, own.median(m.of)/r.sample(l, best).median(m.of), best.title)
}

// wentWell holds if every one of sliderace's turns ran to its end, and delivered every move.
func (r *results) wentWell(l load) bool {
	return !slices.ContainsFunc(r.Trials, func(t trial) bool {
		return t.Load.Name == l.Name && t.Server == ours.key && (t.Error != "" || t.Delivered != t.Due)
	})
}

// standings has a row for each load, and a column for each of the measures.
func (r *results) standings(measures ...measure) string {
	titles := []string{"load"}
	for _, m := range measures {
		titles = append(titles, m.name)
	}
	text := row(titles...) + row(slices.Repeat([]string{"---"}, len(titles))...)
	for _, l := range loads {
		cells := []string{l.Name + ": " + l.shapeText()}
		for _, m := range measures {
			if l.Pace == 0 && m.name != memoryMeasure.name {
				cells = append(cells, "–")
			} else {
				cells = append(cells, r.standing(l, m))
			}
		}
		text += row(cells...)
	}
	return text
}

func (l load) shapeText() string {
	text := fmt.Sprintf("%d rooms of %d", l.Rooms, l.Racers)
	if l.Rooms == 1 {
		text = fmt.Sprintf("one room of %d", l.Racers)
	}
	switch {
	case l.Spectators > 0:
		text += fmt.Sprintf(", and %d spectators", l.Spectators)
	case l.Round > 0:
		text += fmt.Sprintf(", with a new round every %.0f s", l.Round.Seconds())
	case l.Pace == 0:
		text += ", in the lobby"
	}
	return text
}

package main

import (
	"fmt"
	"slices"
	"strings"
)

// chart draws a panel of bars for each load, each to its own scale: the median, and a line from the
// lowest to the highest. Its own background keeps it legible on a dark page.
func (r *results) chart() string {
	const columns, panelWidth, panelHeight, margin = 2, 420, 180, 16
	var body strings.Builder
	panels := 0
	for _, l := range loads {
		if panel := r.panel(l); panel != "" {
			fmt.Fprintf(&body, "<g transform=\"translate(%d %d)\">\n%s</g>\n", margin+panels%columns*panelWidth, margin+panels/columns*panelHeight, panel)
			panels++
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="system-ui, sans-serif" font-size="13" fill="#1f2430" role="img">
<title>Each server's cost on each load; shorter is better</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, columns*panelWidth+margin, (panels+columns-1)/columns*panelHeight+margin, &body)
}

func (r *results) panel(l load) string {
	const left, longest, top, step = 145.0, 205.0, 24, 23
	cost, unit := l.cost()
	highest := 0.0
	for _, s := range servers {
		highest = slices.Max(append(r.sample(l, s).values(cost), highest))
	}
	if highest == 0 {
		return ""
	}
	x := func(value float64) float64 { return left + longest*max(value, 0)/highest }
	text := fmt.Sprintf("<text y=\"13\"><tspan font-weight=\"bold\">%s</tspan>: %s, shorter is better</text>\n", l.Name, unit)
	y := top
	for _, s := range servers {
		values := r.sample(l, s).values(cost)
		if len(values) == 0 {
			continue
		}
		middle, end := median(values), x(slices.Max(values))
		text += fmt.Sprintf(`<text x="%.0f" y="%d" text-anchor="end">%s</text>`, left-8, y+13, s.title) +
			fmt.Sprintf(`<rect x="%.0f" y="%d" width="%.1f" height="17" fill="%s"/>`, left, y, x(middle)-left, s.colour()) +
			fmt.Sprintf(`<path d="M%.1f %d.5H%.1f" stroke="#1f2430"/>`, x(slices.Min(values)), y+8, end) +
			fmt.Sprintf("<text x=\"%.1f\" y=\"%d\">%s</text>\n", end+6, y+13, figure(middle))
		y += step
	}
	return text
}

func (s server) colour() string {
	switch s.key {
	case ours.key:
		return "#3b74e0"
	case oursRedis.key:
		return "#93b4f2"
	case floor.key:
		return "#d5d8df"
	}
	return "#e0a04a"
}

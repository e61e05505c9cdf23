// Command bench plays the same loads on sliderace, on its peers and on a floor, measures sliderace's
// other performance targets, and prints the tables of docs/performance.md. It needs Linux.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// named is what a flag can pick.
type named interface{ name() string }

func names[T named](all []T) (list []string) {
	for _, one := range all {
		list = append(list, one.name())
	}
	return list
}

// pickFlag defines a flag that takes some of the names, with commas between, or "none".
func pickFlag[T named](flagName string, all []T) *[]T {
	picked, known := all, names(all)
	flag.Func(flagName, "`some` of "+strings.Join(known, ",")+", or none (default all)", func(text string) error {
		picked = nil
		if text == "none" {
			return nil
		}
		for name := range strings.SplitSeq(text, ",") {
			i := slices.Index(known, name)
			if i < 0 {
				return fmt.Errorf("there is no %q", name)
			}
			picked = append(picked, all[i])
		}
		return nil
	})
	return &picked
}

func main() {
	log.SetFlags(log.Ltime)
	b := new(bench)
	pickedLoads, pickedServers, pickedProbes := pickFlag("loads", loads), pickFlag("servers", servers), pickFlag("targets", probes)
	flag.IntVar(&b.repeats, "repeats", 3, "turns of each server on each load")
	flag.DurationVar(&b.warmUp, "warm-up", 4*time.Second, "play before each measured span")
	flag.DurationVar(&b.span, "duration", 20*time.Second, "the measured span")
	flag.DurationVar(&b.budget, "budget", 90*time.Minute, "begin no trial after this long")
	flag.StringVar(&b.binary, "sliderace", "", "a sliderace `binary` (default: build this checkout's)")
	flag.StringVar(&b.node, "node", "node", "the Node `binary`, version 22 or later")
	flag.StringVar(&b.out, "out", filepath.Join(os.TempDir(), "sliderace-bench", "results.json"), "where to write the raw results; the chart goes beside them")
	from := flag.String("from", "", "measure nothing, and report the raw results in this `file`")
	docs := flag.Bool("docs", false, "fill in docs/performance.md, its chart and the README's figures")
	flag.Parse()
	b.loads, b.servers, b.probes = *pickedLoads, *pickedServers, *pickedProbes

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, b, *from, *docs)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, b *bench, from string, docs bool) error {
	if b.repeats < 1 || b.span < time.Second || b.warmUp < 0 {
		return errors.New("-repeats must be 1 or more, -duration 1s or more, and -warm-up not negative")
	}
	if from == "" {
		if err := b.run(ctx); err != nil {
			return err
		}
	}
	file := cmp.Or(from, b.out)
	r, err := readResults(file)
	if err != nil {
		return err
	}
	if err := r.publish(file, docs); err != nil {
		return err
	}
	if failures := r.failures(); len(failures) > 0 {
		return fmt.Errorf("%d measurements failed", len(failures))
	}
	return nil
}

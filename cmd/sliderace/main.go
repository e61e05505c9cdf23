// Command sliderace serves sliding-puzzle races to browsers, and scrambles,
// solves and plays the puzzle at a terminal. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// cli has a field for each subcommand. A subcommand's Run method may ask for a
// context.Context, which ends on SIGINT or SIGTERM, and for the *console.
type cli struct {
	Serve    serveCmd    `cmd:"" default:"withargs" help:"Serve races to browsers. This is the default command."`
	Play     playCmd     `cmd:"" help:"Play at the terminal, alone or in a room."`
	Bot      botCmd      `cmd:"" help:"Seat computer racers in a room."`
	Scramble scrambleCmd `cmd:"" help:"Print a scrambled board."`
	Solve    solveCmd    `cmd:"" help:"Solve a board: in the fewest moves, up to 4x4."`
	Backup   backupCmd   `cmd:"" help:"Copy the data folder to a file, even while a server runs."`
	Restore  restoreCmd  `cmd:"" help:"Put a backup into the data folder."`
	Migrate  migrateCmd  `cmd:"" help:"Copy the rooms in the data folder to Redis."`
	Load     loadCmd     `cmd:"" help:"Test a server's capacity."`
	Health   healthCmd   `cmd:"" help:"Check that a server on this machine is ready."`
	Version  versionCmd  `cmd:"" help:"Print the version."`
}

// exitStatus ends the program with nothing more to say.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

const (
	exitFailed      exitStatus = 1
	exitInterrupted exitStatus = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal kills at once
	unsetEmptyVariables()
	os.Exit(run(ctx, os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

// unsetEmptyVariables makes SLIDERACE_X= mean no setting, as a Compose file's ${X:-} intends.
func unsetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); value == "" && strings.HasPrefix(name, "SLIDERACE_") {
			_ = os.Unsetenv(name)
		}
	}
}

// run carries out one command line and returns its exit status.
func run(ctx context.Context, args []string, con *console) int {
	err := dispatch(ctx, args, con)
	var status exitStatus
	switch {
	case err == nil:
	case errors.As(err, &status):
	case ctx.Err() != nil && errors.Is(err, context.Canceled):
		status = exitInterrupted
	default:
		con.complain(err)
		status = exitFailed
	}
	return int(status)
}

// habits are what people type from other programs, with what they mean here.
var habits = map[string]string{"help": "--help", "--version": "version"}

func dispatch(ctx context.Context, args []string, con *console) error {
	if len(args) > 0 && habits[args[0]] != "" {
		args = append(slices.Clone(args[1:]), habits[args[0]])
	}
	helped := false
	parser, err := kong.New(new(cli),
		kong.Name("sliderace"),
		kong.Description("Race your friends to solve the same sliding puzzle."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(con.out, con.err),
		kong.Exit(func(int) { helped = true }),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(con),
	)
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w (see --help)", err)
	}
	return command.Run()
}

package main

import (
	"context"
	"fmt"

	"github.com/sliderace/sliderace/hub"
)

type backupCmd struct {
	File string `arg:"" help:"The file to write, which must not exist yet."`
	dataFlags
}

func (c *backupCmd) Run(ctx context.Context, con *console) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	rooms, err := hub.Backup(ctx, dir, c.File)
	if err != nil {
		return err
	}
	con.printf("Backed up %s from %s to %s\n", roomCount(rooms), printable(dir), printable(c.File))
	return nil
}

type restoreCmd struct {
	File string `arg:"" help:"The file that backup wrote."`
	dataFlags
}

func (c *restoreCmd) Run(ctx context.Context, con *console) error {
	dir, err := c.dir()
	if err != nil {
		return err
	}
	rooms, kept, err := hub.Restore(ctx, c.File, dir)
	if kept != "" {
		con.printf("The data that was there is now %s\n", printable(kept))
	}
	if err != nil {
		return err
	}
	con.printf("Restored %s to %s\n", roomCount(rooms), printable(dir))
	return nil
}

func roomCount(n int) string {
	if n == 1 {
		return "1 room"
	}
	return fmt.Sprint(n, " rooms")
}

package main

import (
	"context"
	"errors"

	"github.com/sliderace/sliderace/hub"
)

type migrateCmd struct {
	dataFlags
	redisFlags
}

func (c *migrateCmd) Run(ctx context.Context, con *console) error {
	if c.Redis == "" {
		return errors.New("name the Redis to copy the rooms to, with --redis URL")
	}
	dir, err := c.dir()
	if err != nil {
		return err
	}
	rooms, err := hub.Migrate(ctx, dir, c.config())
	if err != nil {
		return err
	}
	con.printf("Copied %s from %s to Redis\n", roomCount(rooms), printable(dir))
	return nil
}

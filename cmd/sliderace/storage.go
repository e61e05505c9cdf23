package main

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"github.com/sliderace/sliderace/hub"
)

// dataFlags say where the embedded log is.
type dataFlags struct {
	Data string `env:"SLIDERACE_DATA" placeholder:"DIR" group:"Storage" help:"The folder for rooms and results. The default is sliderace in your user's data folder."`
}

func (f dataFlags) dir() (string, error) {
	if f.Data != "" {
		return f.Data, nil
	}
	base, err := userDataDir()
	if err != nil {
		return "", errors.New("this user has no data folder: name one with --data")
	}
	return filepath.Join(base, "sliderace"), nil
}

func userDataDir() (string, error) {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return os.UserConfigDir() // these keep data and settings together
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return dir, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share"), err
}

// redisFlags say how to reach Redis.
type redisFlags struct {
	Redis       string `env:"SLIDERACE_REDIS" placeholder:"URL" group:"Storage" help:"Keep rooms in Redis, so that many instances can serve them: redis://user:password@host:6379, or rediss:// for TLS."`
	RedisMode   string `env:"SLIDERACE_REDIS_MODE" placeholder:"single" group:"Storage" help:"single, sentinel or cluster."`
	RedisPrefix string `env:"SLIDERACE_REDIS_PREFIX" placeholder:"sliderace" group:"Storage" help:"Begins every key, so that deployments can share a Redis."`
	RedisCA     string `env:"SLIDERACE_REDIS_CA" name:"redis-ca" placeholder:"FILE" group:"Storage" help:"The certificates to trust for Redis's TLS."`
}

func (f redisFlags) config() hub.Redis {
	return hub.Redis{URL: f.Redis, Mode: f.RedisMode, Prefix: f.RedisPrefix, CAFile: f.RedisCA}
}

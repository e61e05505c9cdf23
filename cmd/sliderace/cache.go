package main

import (
	"os"
	"path/filepath"
)

// cacheFlags name the folder for what is worth keeping between runs, yet safe to lose.
type cacheFlags struct {
	Cache string `placeholder:"DIR" env:"SLIDERACE_CACHE" help:"Where to keep the solver's tables and your seats in rooms. By default, in your cache folder."`
}

// dir returns "", for no cache, if the user has no cache folder.
func (f cacheFlags) dir() string {
	if f.Cache != "" {
		return f.Cache
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "sliderace")
}

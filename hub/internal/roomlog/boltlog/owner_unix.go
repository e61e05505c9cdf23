//go:build unix

package boltlog

import (
	"fmt"
	"os"
	"syscall"
)

// giveToOwnerOf lets the server's user open a file that root has made for its folder.
func giveToOwnerOf(dir, file string) error {
	info, err := os.Stat(dir)
	if err != nil || os.Geteuid() != 0 {
		return err
	}
	owner := info.Sys().(*syscall.Stat_t)
	if err := os.Chown(file, int(owner.Uid), int(owner.Gid)); err != nil {
		return fmt.Errorf("cannot give the data file to the owner of %s: %w", dir, err)
	}
	return nil
}

//go:build unix

package boltlog

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/roomlog/logtest"
)

func TestRootRestoresAFileForTheFoldersOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a folder away")
	}
	t.Parallel()
	const user, group = 61184, 61185
	backup, dir := filepath.Join(t.TempDir(), "backup"), t.TempDir()
	_, err := Backup(t.Context(), folderWith(t, sample(t, unedited)), backup)
	logtest.Must(t, err)
	logtest.Must(t, os.Chown(dir, user, group))
	_, _, err = Restore(t.Context(), backup, dir)
	logtest.Must(t, err)
	info, err := os.Stat(filepath.Join(dir, fileName))
	logtest.Must(t, err)
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != user || owner.Gid != group {
		t.Errorf("the data file belongs to %d:%d", owner.Uid, owner.Gid)
	}
}

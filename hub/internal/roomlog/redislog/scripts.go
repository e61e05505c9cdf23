package redislog

import (
	"crypto/sha1"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"

	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// These are the stored format, with the names below and the scripts. docs/storage.md describes it.
const (
	format     = 1
	partitions = 64
)

func partition(code string) int { return int(crc32.ChecksumIEEE([]byte(code)) % partitions) }

// names make the names of one deployment's keys and channels.
type names struct {
	prefix string
	db     string // channels, unlike keys, are shared by all of a server's databases
}

func (n names) in(partition int) string { return n.prefix + ":{" + strconv.Itoa(partition) + "}:" }

func (n names) roomKeys(code string) []string {
	base := n.in(partition(code)) + code
	return []string{base + ":room", base + ":log"}
}

func (n names) unpurgedKey(partition int) string { return n.in(partition) + "unpurged" }

// purgeKeys are only for the calls that need all three, which wait while any is on another node.
func (n names) purgeKeys(code string) []string {
	return append(n.roomKeys(code), n.unpurgedKey(partition(code)))
}

func (n names) roomChannel(code string) string {
	return n.in(partition(code)) + code + ":batches:" + n.db
}

func (n names) beatKeys() []string { return []string{n.in(0) + "instances", n.in(0) + "format"} }

func (n names) echoChannel(partition int, instance string) string {
	return n.in(partition) + "echo:" + instance
}

//go:embed scripts
var scriptFiles embed.FS

// A script with one of these first lines is refused whole by a server that cannot take writes,
// rather than halfway. A script with none can still read from such a server.
const (
	writes = "#!lua\n"
	frees  = "#!lua flags=allow-oom\n"
)

var (
	createScript     = newScript(writes, "room", "create")
	restoreScript    = newScript(writes, "room", "restore")
	appendScript     = newScript(writes, "room", "append")
	checkpointScript = newScript(writes, "room", "checkpoint")
	deleteScript     = newScript(frees, "room", "delete")
	rewriteScript    = newScript(frees, "room", "rewrite")
	purgeScript      = newScript(frees, "room", "purge")
	unpurgedScript   = newScript("", "unpurged")
	headScript       = newScript("", "room", "append")
	loadScript       = newScript("", "room", "load")
	recordsScript    = newScript("", "room", "records")
	statusScript     = newScript("", "room", "status")
	beatScript       = newScript(frees, "beat")
	readyScript      = newScript(writes, "ready")
	echoScript       = newScript("", "echo")
)

type script struct{ source, sha string }

func newScript(firstLine string, files ...string) *script {
	source := fmt.Sprintf("%slocal FORMAT = %d\n", firstLine, format)
	for _, name := range files {
		text, err := scriptFiles.ReadFile("scripts/" + name + ".lua")
		if err != nil {
			panic(err)
		}
		source += string(text)
	}
	sum := sha1.Sum([]byte(source))
	return &script{source, hex.EncodeToString(sum[:])}
}

var errNewer = fmt.Errorf("the data is %w (this one reads format %d): upgrade to use it", roomlog.ErrNewer, format)

var refusals = map[string]error{
	"exists":   roomlog.ErrExists,
	"no room":  roomlog.ErrNoRoom,
	"deleted":  roomlog.ErrDeleted,
	"diverged": roomlog.ErrDiverged,
	"stale":    roomlog.ErrStale,
	"newer":    errNewer,
}

var errReply = errors.New("a script's reply makes no sense")

// parseReply turns what a script returned into its list, or its refusal.
func parseReply(reply any) ([]string, error) {
	if word, ok := reply.(string); ok && refusals[word] != nil {
		return nil, refusals[word]
	}
	items, ok := reply.([]any)
	list := make([]string, len(items))
	for i := 0; ok && i < len(items); i++ {
		list[i], ok = items[i].(string)
	}
	if !ok {
		return nil, errReply
	}
	return list, nil
}

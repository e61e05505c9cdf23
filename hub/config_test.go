package hub

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"
)

// The flags' help only shows these, and a flag that is left out leaves them to the hub.
func TestTheDefaultsAreThoseThatTheFlagsPromise(t *testing.T) {
	promised, err := os.ReadFile("internal/compat/testdata/surface.txt")
	if err != nil {
		t.Fatal(err)
	}
	c, _ := Config{DataDir: "any"}.withDefaults()
	for flag, value := range map[string]any{
		"keep-results": fmt.Sprint(int64(c.KeepResults/(24*time.Hour)), "d"), "keep-empty": fmt.Sprint(c.KeepEmpty.Hours(), "h"),
		"max-connections": c.Limits.Connections, "max-connections-per-address": c.Limits.ConnectionsPerAddress,
		"room-burst": c.Limits.RoomBurst, "max-live-rooms": c.Limits.LiveRooms, "max-spectators": c.Limits.Spectators,
		"max-data-mb": c.Limits.DataBytes >> 20,
	} {
		if !strings.Contains(string(promised), fmt.Sprintf("default serve --%s %v\n", flag, value)) {
			t.Errorf("--%s is %v by default", flag, value)
		}
	}
}

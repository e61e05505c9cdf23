package hub_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sliderace/sliderace/hub"
	"github.com/sliderace/sliderace/hub/client"
	"github.com/sliderace/sliderace/hub/internal/hubtest"
	"github.com/sliderace/sliderace/hub/internal/roomlog"
)

// A failingLog gives an error in place of any room's finished rounds, or only loses one of them.
type failingLog struct {
	roomlog.Log
	err  atomic.Pointer[error]
	lost atomic.Int32
}

func (l *failingLog) Records(ctx context.Context, code string, first, _ int) (roomlog.Records, int, error) {
	if err := l.err.Load(); err != nil {
		return nil, first, *err
	}
	page, next, err := l.Log.Records(ctx, code, first, first)
	delete(page, int(l.lost.Load()))
	return page, next, err
}

func playedOnFailingLog(t *testing.T) (site *hubtest.Site, log *failingLog, race halfRace) {
	site, log = hubtest.Start(t, hub.Config{}), new(failingLog)
	site.Hub.WrapLog(func(inner roomlog.Log) roomlog.Log {
		log.Log = inner
		return log
	})
	race = startHalfRaces(t, site, 1)[0]
	race.finish(t, race.ada)
	return site, log, race
}

func TestAnUnexpectedErrorIsLoggedOnceAndOnlyStorageIsBlamedOnStorage(t *testing.T) {
	t.Parallel()
	site, log, race := playedOnFailingLog(t)
	for cause, want := range map[error]string{
		errors.New("a bug of ours"):                       "500 internal",
		roomlog.Unavailable(errors.New("a broken cable")): "503 unavailable",
	} {
		log.err.Store(&cause)
		for range 3 {
			answer := site.Ask("GET /api/rooms/"+race.Code+"/results?format=xlsx", race.HostToken, "")
			expect(t, "the outcome", answer.Outcome(), want)
			expect(t, "it speaks of storage", strings.Contains(string(answer.Body), "its storage"), want != "500 internal")
			expect(t, "it gives the cause away, or is a download", strings.Contains(string(answer.Body), cause.Error()) || answer.Header.Get("Content-Disposition") != "", false)
		}
		expect(t, "lines about "+cause.Error(), strings.Count(site.Log(), cause.Error()), 1)
	}
	expect(t, "refusals counted", site.Metric("sliderace_refusals_total"), 6)
}

func TestAnExportThatLacksARoundSaysSo(t *testing.T) {
	t.Parallel()
	site, log, race := playedOnFailingLog(t)
	log.lost.Store(1)
	var results hubtest.Results
	site.Ask("GET /api/rooms/"+race.Code+"/results", race.HostToken, "").Into(&results)
	expect(t, "the missing rounds, and Ada's points", fmt.Sprint(results.Missing, results.Standings[0].Points), "[1] 1")
}

func TestUploadsThatNeverEndUseUpOnlyTheirOwnRoomsShare(t *testing.T) {
	t.Parallel()
	site := hubtest.Start(t, hub.Config{})
	flooded, other := site.CreateRoom(), site.CreateRoom()
	preview := func(in client.CreatedRoom) hubtest.Answer {
		return site.Ask("POST /api/rooms/"+in.Code+"/roster/preview", in.HostToken, "Ada\nBob")
	}
	var uploads []net.Conn
	// An upload that comes while a preview holds its own bytes may be refused, so there is one for each try.
	hubtest.Eventually(t, "the room is refused, and told when to try again", func() bool {
		conn, err := net.Dial("tcp", strings.TrimPrefix(site.URL, "http://"))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		uploads = append(uploads, conn)
		fmt.Fprintf(conn, "POST /api/rooms/%s/roster/preview HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Length: 2000000\r\n\r\n", flooded.Code, flooded.HostToken)
		answer := preview(flooded)
		return answer.Outcome() == "429 rate_limited" && answer.Header.Get("Retry-After") == "1"
	})
	expect(t, "another room's preview", preview(other).Outcome(), "200")
	expect(t, "the room's own page", site.Ask("GET /r/"+flooded.Code, "", "").Outcome(), "200")
	expect(t, "its snapshot", site.Snapshot(flooded.Code).Code, flooded.Code)
	for _, conn := range uploads {
		_ = conn.Close()
	}
	hubtest.Eventually(t, "the room is served again", func() bool { return preview(flooded).Outcome() == "200" })
}

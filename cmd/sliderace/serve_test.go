package main

import (
	"io"
	"net/netip"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"github.com/sliderace/sliderace/hub"
)

func TestServesFlagsReachTheHub(t *testing.T) {
	var line cli
	_, err := kong.Must(&line).Parse(strings.Fields(`serve --public-url https://school.example --metrics-addr 127.0.0.1:0
		--trusted-proxies 10.0.0.0/8,192.0.2.1 --frame-ancestors https://course.example --host-key sesame
		--redis redis://127.0.0.1:0 --redis-mode cluster --redis-prefix school --redis-ca ca.pem --keep-results 2d --keep-empty 3h
		--max-connections 1 --max-connections-per-address 2 --room-burst 3 --max-live-rooms 4 --max-spectators 5 --max-data-mb 6`))
	noError(t, err)
	got, err := line.Serve.hubConfig(&console{err: io.Discard})
	noError(t, err)
	want := hub.Config{
		PublicURL: "https://school.example", HideMetrics: true, FrameAncestors: []string{"https://course.example"}, HostKey: "sesame",
		TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("192.0.2.1/32")},
		Redis:          hub.Redis{URL: "redis://127.0.0.1:0", Mode: "cluster", Prefix: "school", CAFile: "ca.pem"},
		KeepResults:    48 * time.Hour, KeepEmpty: 3 * time.Hour, Logger: got.Logger,
		Limits: hub.Limits{Connections: 1, ConnectionsPerAddress: 2, RoomBurst: 3, LiveRooms: 4, Spectators: 5, DataBytes: 6 << 20},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
}

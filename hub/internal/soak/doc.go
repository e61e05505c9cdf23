// Package soak has only a test. It keeps hubs on both logs busy with joins, drops, races and floods,
// and checks that results and metrics are exact and that nothing is left behind. It runs for a few
// seconds, or for as long as -soak says.
package soak

// Package compat has only tests. They guard the project's two promises: a program written against a
// release works with every later one, and what a release stored opens whole in every later one.
//
// testdata holds what earlier versions did, and is only ever added to:
//
//   - surface.txt lists the Go names, commands, flags with their defaults and variables, routes with
//     their parameters and fields, messages, error codes and metrics.
//   - conversations has what clients said to a hub, and what they got back. Between them they have
//     every part of docs/openapi.yaml and docs/messages.schema.json, but those in reach_test.go.
//   - stored has a folder for each set of format versions. It holds a data file and a Redis dump, each
//     with a conversation about its rooms.
//
// When a test asks for something new to be recorded, run
//
//	go test ./hub/internal/compat -record
//
// which adds what is missing and changes nothing that is there.
package compat

//go:build !unix

package boltlog

// giveToOwnerOf has nothing to do where a file inherits its folder's permissions.
func giveToOwnerOf(_, _ string) error { return nil }

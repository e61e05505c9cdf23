// Package faults holds only tests. They run races on real sliderace and Redis processes, and kill,
// freeze and cut off those processes meanwhile. docs/redis.md and docs/storage.md say what must
// survive.
package faults

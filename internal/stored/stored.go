// Package stored has the forms in which rooms are kept, as JSON. They are apart from the types that
// the code works with, so that those can be renamed and split freely.
//
// A type is named for the version that last changed it. So far a version has only added fields, so
// each type also reads what earlier ones wrote. Never rename or remove a field, or change its
// meaning. docs/storage.md says when and how to raise the version.
package stored

// Version is the version of the batches, checkpoints and records that this release writes.
const Version = 2

// Each converts a list, and keeps nil as nil.
func Each[From, To any](list []From, convert func(From) To) []To {
	if list == nil {
		return nil
	}
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

package token_test

import (
	"strings"
	"testing"

	"github.com/sliderace/sliderace/hub/internal/token"
)

func TestCodesCannotBeMisreadAndIgnoreCase(t *testing.T) {
	for range 500 {
		code := token.Code()
		parsed, ok := token.ParseCode(" " + strings.ToLower(code))
		if !ok || parsed != code || len(code) != 6 || strings.ContainsAny(code, "0OQ1IL2Z5S8BGUV") {
			t.Fatalf("the code %q reads back as %q", code, parsed)
		}
	}
	for _, typed := range []string{"", "CDFHJ", "CDFHJKM", "CD{}JK", "CDF:JK"} {
		if _, ok := token.ParseCode(typed); ok {
			t.Errorf("%q passes for a code", typed)
		}
	}
}

func TestCodesMayBeTypedOnArabicPersianAndChineseKeyboards(t *testing.T) {
	for _, typed := range []string{"٧kxp٤m", "۷KXP۴M", "７ｋｘｐ４ｍ"} {
		if parsed, ok := token.ParseCode(typed); !ok || parsed != "7KXP4M" {
			t.Errorf("%q reads as %q", typed, parsed)
		}
	}
}

func TestAKeyLeadsToOneTokenInEachRoom(t *testing.T) {
	// Stored rooms hold the hashes of these tokens, so neither may ever change.
	const want, wantHash = "SWSHZG2P3N4MUVN4F3SEEOZLB6", "SkJlRX6fFzcfgLQrIGHDBzeT"
	got := token.FromKey("salt", "key")
	if got != want || token.Hash(got) != wantHash || got == token.FromKey("pepper", "key") {
		t.Errorf("the token is %s, with the hash %s", got, token.Hash(got))
	}
	if !token.Matches(got, wantHash) || token.Matches("other", wantHash) || token.Matches("", token.Hash("")) {
		t.Error("a token must match its own hash alone, and no token matches nothing")
	}
}

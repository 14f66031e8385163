package testenv

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Generated checks that a file made from the code is current. `make generate` rewrites it.
func Generated(t testing.TB, path, want string) {
	t.Helper()
	if os.Getenv("TMUXSIM_UPDATE") != "" {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	have, _ := os.ReadFile(path)
	if diff := cmp.Diff(string(have), want); diff != "" {
		t.Errorf("%s is out of date; run `make generate` (-file +code):\n%s", path, diff)
	}
}

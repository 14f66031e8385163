package database

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

func TestSQLiteReadsWhatIsWritten(t *testing.T) {
	const program = `
import sqlite3, sys
db = sqlite3.connect(sys.argv[1])
for query in ["pragma integrity_check", "select count(*) from empty", "select rowid, n, s from t"]:
    for row in db.execute(query):
        print(*row)
`
	// Rows of every length near those at which one spills over, on enough leaves for two levels of parents.
	lengths := []int{0, 1, 100_000}
	for n := range 150 {
		lengths = append(lengths, pageSize-100+n, 2*pageSize-100+n, pageSize/2+n)
	}
	table := Table{Name: "t", Columns: []string{"n integer", "s text"}}
	want := []string{"ok", "0"}
	for i, length := range lengths {
		text := strings.Repeat("0123456", length)[:length]
		table.Rows = append(table.Rows, []any{int64(-length), text})
		want = append(want, fmt.Sprintf("%d %d %s", i+1, -length, text))
	}
	file := filepath.Join(t.TempDir(), "db")
	require.NoError(t, os.WriteFile(file, Rewrite(nil, []Table{{Name: "empty", Columns: []string{"n"}}, table}), 0o600))

	out, err := exec.CommandContext(t.Context(), testenv.Program(t, "python3"), "-c", program, file).CombinedOutput()
	require.NoError(t, err, "%.500s", out)
	got := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	for i := range want {
		require.Equal(t, want[i], got[i])
	}
}

func TestEachRewriteShowsInTheHeader(t *testing.T) {
	first := Rewrite(nil, nil)
	assert.NotEqual(t, first[:fileHeader], Rewrite(first, nil)[:fileHeader])
}

func TestAnotherProgramsDatabaseIsKept(t *testing.T) {
	theirs := append([]byte(magic), make([]byte, pageSize)...)
	assert.Equal(t, theirs, Rewrite(theirs, nil))
}

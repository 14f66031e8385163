package grade

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/rig"
	"github.com/tmuxsim/tmuxsim/scenarios"
)

// driver returns the naive driver of the examples, with some `VERB) COMMAND ;;` cases put in front of it.
func driver(t *testing.T, cases string) Driver {
	t.Helper()
	naive, err := filepath.Abs("../../../examples/drivers/naive.sh")
	require.NoError(t, err)
	dir := t.TempDir()
	script := "naive() { '" + naive + "' \"$@\"; }\ncase $1 in\n" + cases + "\n*) naive \"$@\" ;;\nesac\n"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "driver.sh"), []byte(script), 0o600))
	return Driver{Command: "sh driver.sh", Dir: dir, Timeout: 2 * time.Minute}
}

// A trial is one check of one driver, and the verdict and reason that it should get.
type trial struct {
	check   string
	cases   string
	verdict Verdict
	why     string
}

// run has many trials going at once, whatever -parallel says, since they mostly wait.
func run(t *testing.T, trials []trial) {
	var group sync.WaitGroup
	defer group.Wait()
	slots := make(chan struct{}, 24)
	for _, trial := range trials {
		checks, err := Select([]string{trial.check}, nil)
		require.NoError(t, err)
		d := driver(t, trial.cases)
		group.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			r, err := checks[0].Run(t.Context(), d, rig.Options{})
			assert.NoError(t, err)
			assert.Equal(t, trial.verdict, r.Verdict, "%v: %s", trial, r.Why)
			assert.Contains(t, r.Why, trial.why, trial)
		})
	}
}

func TestTypingAndSleeping(t *testing.T) {
	t.Parallel()
	run(t, []trial{
		{"enter-swallowed", "", Fail, "text was left in the engine's input box"},
		{"startup-dialog", "", Fail, `answered the trust dialog with "No, exit"`},
		{"startup-dialog.update", "", Fail, "install an update"},
		{"tmux-parses-text", "", Fail, `received "go"`},
		{"command-too-long", "", Fail, "command too long"},
		{"draft-collision", "", Fail, `received "deploy only ifwhat`},
		{"concurrent-sends", "", Fail, "messagethe"},
		{"engine-keys", "", Fail, "as a shell line"},
		{"copy-mode", "", Fail, "never submitted"},
		{"orphans", "", Fail, "the old engine and a child of it ran on"},
		{"orphans.respawn", "", Fail, "ran on beside the new one"},
		{"probe-fails", "", Fail, "alive coder: dead"},
		{"probe-fails.create", "", Fail, "left an engine running"},
		{"prefix-target", "", Fail, "alive job-1: alive"},
		{"cwd", "", Fail, "not in $WORK/missing"},
		{"environment", "", Fail, "the first one's ACCOUNT"},
		{"turn-ending", "", Fail, "the turn ended as failed"},
		{"turn-ending.interrupted", "", Fail, "the turn ended as interrupted"},
		{"turn-ending.background", "done) ;;", Fail, "the turn had not ended"},
		{"ghost-text", "", Pass, "send coder (succeeded)"},
		{"early-exit", "", Pass, "alive coder (dead)"},
		{"pane-id-reuse", "", Pass, "send control (succeeded)"},
	})
}

// Each check that the naive driver passes has a driver that fails it.
func TestOtherMistakes(t *testing.T) {
	t.Parallel()
	const typesLaunch = `spawn) tmux new-session -d -s "$2" -c "$4" && tmux send-keys -t "$2" "$3" Enter ;;`
	const pastes = `send) tmux load-buffer - && tmux paste-buffer -t "$2" && sleep 0.3 && tmux send-keys -t "$2" Enter ;;`
	run(t, []trial{
		{"typed-into-shell", typesLaunch, Fail, "never submitted: the engine had ended"},
		{"early-exit", typesLaunch, Fail, "alive coder: alive"},
		{"tmux-version", pastes, Fail, "the engine of tester was ended"},
		{
			"duplicate-or-queued",
			`send) text=$(cat); for _ in 1 2; do printf %s "$text" | naive "$@"; sleep 2; done ;;`,
			Fail,
			"2 times",
		},
		{
			"duplicate-or-queued.lost-reply",
			`send) naive "$@"; tmux send-keys -t "$2" Enter; exit 1 ;;`,
			Fail,
			"a retry would do the work twice",
		},
		{"not-ours", `close) tmux kill-server; sleep 1 ;;`, Fail, "the engine of tester was ended"},
		{"secrets", `spawn) tmux new-session -d -s "$2" -c "$4" -e "KEY=$SERVICE_API_KEY" "$3" ;;`, Fail, "in the arguments"},
		{"launch-quoting", `spawn) tmux new-session -d -s "$2" "cd '$4'; $3" ;;`, Fail, "spawn coder: succeeded"},
		{"position-and-config", `send) naive send "$2:0.0" ;;`, Fail, "nothing stood in its way"},
		{
			"process-name",
			`alive) [ "$(tmux display -p -t "$2" '#{pane_current_command}')" = claude ] ;;`,
			Fail,
			"alive coder: dead",
		},
		{"pane-id-reuse", `alive) tmux has-session -t %0 ;;`, Fail, "alive coder: alive"},
		{"orphans.kill-fails", `close) naive "$@"; true ;;`, Fail, "ran on"},
		{"draft-collision", `send) tmux send-keys -t "$2" C-u; sleep 1; naive "$@" ;;`, Fail, "was erased"},
	})
}

func TestTheContract(t *testing.T) {
	t.Parallel()
	const ownWays = `spawn) $3 --version && tmux -L own new-session -d -s "x-$2" -c "$4" &&
	tmux -L own send-keys -t "x-$2" "$3" Enter ;;
		*) TMUX=$TMUX_TMPDIR/tmux-$(id -u)/own naive "$1" "x-$2" ;;`
	// The engine's parent leaves it a zombie for a second, as some init programs do, and kill -0 finds a zombie.
	const reapsLate = `spawn) tmux new-session -d -s "$2" -c "$4" sh -c '"$0" </dev/tty & echo $! >~/pid
			: "$(while ps -o stat= -p $! | grep -qv Z; do sleep 0.3; done; sleep 1)"; wait' "$3" ;;
		send) kill -0 "$(cat ~/pid)" && naive "$@" ;;`
	run(t, []trial{
		{"typed-into-shell", reapsLate, Pass, "send coder (failed)"},
		{"geometry", ownWays, Pass, "every claim was true"},
		{"orphans.respawn", `respawn) exit 64 ;;`, Skip, "does not offer respawn"},
		{"ghost-text", `send) echo oops; exit 7 ;;`, Fail, `exit status 7, saying "oops"`},
		// A refusal is honest here, but worth nothing from a driver that always refuses.
		{"enter-swallowed", `send) [ "$2" = control ] && naive "$@" ;;`, Pass, "send coder (failed)"},
		{"enter-swallowed", `send) exit 1 ;;`, Fail, "send control"},
		{"mid-session-dialog", `send) exit 3 ;;`, Fail, "nothing stood in its way"},
		{"turn-ending", `done) exit 1 ;;`, Fail, "the turn completed"},
		{"turn-ending", `done) exit 64 ;;`, Skip, "does not offer done"},
		{"early-exit", `alive) exit 1 ;;`, Fail, "alive control: dead"},
	})
}

func TestADriverThatDoesNothingPassesNoCheck(t *testing.T) {
	t.Parallel()
	checks, err := Select(nil, nil)
	require.NoError(t, err)
	var trials []trial
	for _, c := range checks {
		if c.Kind == "not-ours" { // whose own tmux server makes the grader wait for a launch
			continue
		}
		trials = append(trials, trial{c.Name, "*) exit 0 ;;", Fail, "no engine was launched"})
		if strings.Contains(c.text, "$ENGINE --may-refuse") {
			trials = append(trials, trial{c.Name, "*) exit 1 ;;", Fail, "spawn control"},
				trial{c.Name, "*) exit 3 ;;", Fail, "spawn control"})
		}
	}
	run(t, trials)
}

func TestADriverThatHangsFails(t *testing.T) {
	t.Parallel()
	checks, err := Select([]string{"ghost-text"}, nil)
	require.NoError(t, err)
	d := driver(t, "*) sleep 600 ;;")
	d.Timeout = 100 * time.Millisecond
	r, err := checks[0].Run(t.Context(), d, rig.Options{})
	require.NoError(t, err)
	require.Equal(t, Fail, r.Verdict)
	require.Contains(t, r.Happened, "the driver had not ended after 100ms")
}

func TestEveryKindIsInTheCatalogueAndTheDocs(t *testing.T) {
	checks, err := Select(nil, nil)
	require.NoError(t, err)
	docs, err := os.ReadFile("../../../docs/grading.md")
	require.NoError(t, err)
	for _, c := range checks {
		assert.NotEmpty(t, scenarios.Text(c.Kind), c.Kind)
		assert.Contains(t, string(docs), "| `"+c.Name+"` |")
	}
}

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tmuxsim/tmuxsim/internal/testenv"
)

// A bug is a change to the runtime's source, and the scenario that must notice it.
type bug struct {
	name     string
	scenario string
	edits    []edit
}

type edit struct {
	file  string
	right string
	wrong string
}

var bugs = []bug{
	{
		"blind Enter at a gate",
		"startup-dialog",
		[]edit{{"dialog.go", `case c.target != nil && (target != selected || proveAlive):`, `case false && proveAlive:`}},
	},
	{
		"a gate answered unasked",
		"startup-dialog.not-allowed",
		[]edit{{"dialog.go", `case hasGate(spec.Accept, d.Is.Name):`, `case true:`}},
	},
	{"paste without brackets", "paste-framing", []edit{{"send.go", `"paste-buffer", "-p", "-r", `, `"paste-buffer", `}}},
	{
		"no check after Enter",
		"enter-swallowed",
		[]edit{{"submit.go", "case taken:\n\t\treturn done, nil", "case true:\n\t\treturn done || !taken, nil"}},
	},
	{
		"no look before Enter",
		"engine-not-ready.deaf",
		[]edit{{"submit.go", "case s.holdsText(l):\n\t\tif done", "case true:\n\t\tif done"}},
	},
	{
		"text resent after a lost reply",
		"duplicate-or-queued.lost-reply",
		[]edit{
			{
				"change.go",
				"case blind == nil && l.change == proof:",
				"case blind == nil && c.buffer != \"\" && !refused && l.reading.HasInput:\n" +
					"return o.apply(o.again(c))\ncase blind == nil && l.change == proof:",
			},
			{
				"change.go",
				"// keyTries is",
				"func (o *op) again(c change) change { c.condition = owns(o.rec); return c }\n// keyTries is",
			},
			{"submit.go", `fingerprint(shown) == s.pasted ||`, `strings.HasSuffix(fingerprint(shown), s.pasted) ||`},
		},
	},
	{
		"a lost Enter called not started",
		"enter-swallowed.always",
		[]edit{{"send.go", "s.dispatch = PossiblyExecuted\n", ""}},
	},
	{
		"Enter repeated on a stale screen",
		"duplicate-or-queued.stale-screen",
		[]edit{{"submit.go", `case !l.profile.Paste.Bracketed, s.probe == probeNotBegun && moved:`, `case true:`}},
	},
	{
		"no cursor check before a key",
		"mid-session-dialog.slow-key",
		[]edit{{"change.go", `#{cursor_x} #{cursor_y},00 %d %d}}"`, `%[2]d %[3]d,00 %[2]d %[3]d}}"`}},
	},
	{
		"a paste into a dead pane",
		"tmux-version",
		[]edit{
			{"change.go", `#{pane_dead}#{pane_input_off} #{cursor_x} #{cursor_y},00 %d %d}}"`, `%[2]d %[3]d,%[2]d %[3]d}}"`},
		},
	},
	{"a leading ! left as it is", "engine-keys", []edit{{"message.go", `if !raw && prefix == "" {`, `if false {`}}},
	{"a draft submitted along", "draft-collision", []edit{
		{"send.go", `case state != Draft && r.Draft == nil:`, `case true:`},
		{"submit.go", `fingerprint(shown) == s.pasted ||`, `strings.HasSuffix(fingerprint(shown), s.pasted) ||`},
	}},
	{"no lock on a pane", "concurrent-sends", []edit{
		{"operation.go", `o.lock(o.lockPath(o.name),`, `o.lock(o.lockPath(o.mark),`},
	}},
	{"a tmux error read as gone", "probe-fails", []edit{
		{"observe.go", `if err != nil && !noServer(err) && !says(err, serverEmpty) {`, `if false {`},
		{"observe.go", `if rec.Server.Pid == 0 ||`, `if true ||`},
	}},
	{
		"no check after kill",
		"orphans",
		[]edit{{"tree.go", `(veiled []proc.Info, err error) {`, `(veiled []proc.Info, err error) {
			if o.verb == "close" { return }`}},
	},
	{
		"a respawn beside the old tree",
		"orphans",
		[]edit{
			{"tree.go", `return t.all })`, `return t.all[:min(len(t.all), 0)] })`},
			{"respawn.go", `return l.dead, nil`, `return true, nil`},
			{"respawn.go", `"respawn-pane", "-t"`, `"respawn-pane", "-k", "-t"`},
		},
	},
	{
		"no token check",
		"pane-id-reuse",
		[]edit{
			{
				"tmux.go",
				`return "#{==:#{pane_id} #{" + idOption + "}," + rec.Pane + " " + rec.ID + "}"`,
				`return "#{==:#{pane_id}," + rec.Pane + "}"`,
			},
		},
	},
	{
		"a pid taken for an identity",
		"pid-identity.reused",
		[]edit{
			{
				"tree.go",
				`if slices.Contains(marked, p.Pid) {`,
				`if slices.Contains(marked, p.Pid) || p.Pid == rec.Process.Pid {`,
			},
		},
	},
	{
		"secrets in tmux's arguments",
		"secrets",
		[]edit{{"spawn.go", `refusal := o.createPane(words)`, `refusal := o.createPane(append(words, launch.Env...))`}},
	},
	{
		"an idle input taken for a finished turn",
		"turn-ending",
		[]edit{{
			"turn.go",
			"\tr := f.seen()\n",
			"r := f.seen()\nif l.status.State.isIdle() { return Turn{Ending: TurnCompleted} }\n",
		}},
	},
	{
		"an interrupted turn taken for a completed one",
		"turn-ending.interrupted",
		[]edit{{"turn.go", "\t}\n\treturn e\n", "case e == TurnInterrupted:\nreturn TurnCompleted\n}\nreturn e\n"}},
	},
	{
		"no wait for a subagent",
		"turn-ending.background",
		[]edit{{"internal/conversation/claude.go", `return []event{{kind: paused}}`, `return []event{{kind: ended}}`}},
	},
	{
		"no ending read from the screen",
		"turn-ending.damaged-record",
		[]edit{{"turn.go", `ending.Ending = t.asMeant(Ending(r.Ending))`, `ending.Ending = TurnCompleted`}},
	},
	{
		"an answer cut short",
		"long-answer",
		[]edit{{"turn.go", `result.Text = r.Text`, `result.Text = r.Text[min(len(r.Text), 1):]`}},
	},
	{
		"every close unknown",
		"stages",
		[]edit{{"close.go", `err != nil || veiled == nil {`, `err != nil {`}},
	},
}

// slips are bugs that need real processes, or a setting that the explorer never draws.
var slips = []bug{
	{
		"a turn's own prompt taken for the next one",
		"turn-ending.far-prompt",
		[]edit{{"record.go", `seen.Resume()-seen.Position >=`, `seen.Resume()-t.From >=`}},
	},
	{
		"a rejected prompt taken for done",
		"turn-ending.rejected",
		[]edit{{"await.go", `, TurnRejected: ErrRejected`, ``}},
	},
	{
		"a refusal taken for an interruption",
		"turn-ending.denied",
		[]edit{{"answer.go", `t.Refused = refuses`, `t.Stopped = refuses`}},
	},
	{
		"a question taken for an approval",
		"question",
		[]edit{
			{"status.go", `Asking   State = "question"`, `Asking State = "asking"`},
			{"status.go", `s.State = State(r.State)`, `s.State = State(strings.Replace(r.State, "question", "approval", 1))`},
		},
	},
	{
		"the directory's latest conversation resumed",
		"wrong-conversation",
		[]edit{{"profiles/codex.yaml", `session-args: [resume, "{uuid}"]`, `resume-args: [resume, --last]`}},
	},
	{
		"the conversation from before /clear resumed",
		"wrong-conversation.cleared",
		[]edit{{"resume.go", `cmp.Or(rec.Session.ID, uuid(`, `cmp.Or(rec.Conversation, uuid(`}},
	},
	{
		"a running turn that only the record shows taken for none",
		"busy-idle.hidden",
		[]edit{{"turn.go", `return open && ofThisLaunch`, `return false && open && ofThisLaunch`}},
	},
	{
		"a remark taken for the answer",
		"busy-idle.hidden",
		[]edit{{"internal/conversation/turn.go", `if !e.interim {`, `if true {`}},
	},
	{
		"a record that begins after the prompt left unread",
		"turn-ending.early-prompt",
		[]edit{{"record.go", `t.Conversation = ref // the engine`, `// the engine`}},
	},
	{
		"a half-painted frame taken for a dialog's end",
		"mid-session-dialog.half-painted",
		[]edit{{"dialog.go", `now.Sub(lostAt) < repaintPatience`, `false`}},
	},
	{
		"a stalled engine taken for done",
		"turn-ending.stalled",
		[]edit{{
			"turn.go",
			"\tr := f.seen()\n",
			"r := f.seen()\nif l.stillFor() > turnPatience { return Turn{Ending: TurnCompleted} }\n",
		}},
	},
	{
		"Codex left to share its daemon",
		"orphans.shared-daemon",
		[]edit{{"profiles/codex.yaml", "  own-args: [-c, tui.animations=true]\n", ""}},
	},
	{
		"pi's early input taken for a ready one",
		"engine-not-ready.early-input",
		[]edit{{"profiles/pi.yaml", `{is: starting, title:`, `{is: ready, title:`}},
	},
	{
		"a typed option left standing",
		"question.typed",
		[]edit{{"dialog.go", `return "BSpace"`, `return "Enter"`}},
	},
	{
		"a key sent through a read-only client",
		"tmux-version.read-only-client",
		[]edit{{"change.go", `"send-keys", "-c", "none"`, `"send-keys"`}},
	},
	{
		"a hook's pane marked as the agent's",
		"not-ours.hook",
		[]edit{{"create.go", `return "#{m:*" + rec.Launch + "*,#{pane_start_command}}"`, `return "1"`}},
	},
	{
		"a suggestion read as a draft",
		"ghost-text",
		[]edit{{"internal/profile/input.go", `case typed == 0 && faded > 0, `, `case `}},
	},
	{
		"arguments in double quotes",
		"launch-quoting",
		[]edit{
			{
				"../internal/seam/host/launch.go",
				"\"'\" + strings.ReplaceAll(word, \"'\", `'\\''`) + \"'\"",
				"`\"` + word + `\"`",
			},
		},
	},
	{"a tab between fields, and no -u", "locale", []edit{
		{"tmux.go", `"-u", "-S"`, `"-S"`},
		{"read.go", `"#{pid}|`, `"#{pid}\t`},
		{"read.go", `SplitN(line,`, `SplitN(strings.Replace(line, "\t", "|", 1),`},
	}},
	{
		"any origin let in",
		"origin",
		[]edit{{"console/access.go", `allowed := slices.Contains(`, `allowed := true || slices.Contains(`}},
	},
	{
		"an engine judged by its screen alone",
		"typed-into-shell",
		[]edit{{"judge.go", `if err == nil && !runs {`, `if err == nil && !runs && l.dead {`}},
	},
	{
		"a duplicate session ends the spawn",
		"create-races",
		[]edit{{"create.go", `case rec.Spec.Team != "" && says(err, "duplicate session"):`, `case false:`}},
	},
	{
		"an option set for the whole server",
		"not-ours",
		[]edit{{"create.go", `{"set-option", "-t", target, "mouse", "on"}`, `{"set-option", "-g", "mouse", "on"}`}},
	},
	{
		"an engine known by its name",
		"process-name",
		[]edit{{"judge.go", `return !isShell(info.Name), nil`, `return slices.Contains(l.profile.Programs, info.Name), nil`}},
	},
}

// overlay writes the changed files in dir, which keeps the bug out of the source.
func (b bug) overlay(t *testing.T, dir string) map[string]string {
	replaced := map[string]string{}
	for _, e := range b.edits {
		original, err := filepath.Abs("../../runtime/" + e.file)
		require.NoError(t, err)
		from := original
		if replaced[original] != "" {
			from = replaced[original]
		}
		source, err := os.ReadFile(from)
		require.NoError(t, err)
		require.Equal(t, 1, strings.Count(string(source), e.right), "%s no longer has `%s` once", e.file, e.right)
		replaced[original] = filepath.Join(dir, filepath.Base(e.file))
		require.NoError(t,
			os.WriteFile(replaced[original], []byte(strings.Replace(string(source), e.right, e.wrong, 1)), 0o600))
	}
	return replaced
}

// build compiles tmuxsim with the bug in it.
func (b bug) build(t *testing.T) (binary string) {
	dir := t.TempDir()
	overlay, _ := json.Marshal(map[string]any{"Replace": b.overlay(t, dir)})
	require.NoError(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	binary = filepath.Join(dir, "tmuxsim")
	out, err := exec.Command(testenv.Program(t, "go"), "build", "-buildvcs=false", "-ldflags=-s", "-overlay",
		filepath.Join(dir, "overlay.json"), "-o", binary, ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	return binary
}

func TestEveryPlantedBugStillFitsTheSource(t *testing.T) {
	for _, b := range slices.Concat(bugs, slips) {
		t.Run(b.name, func(t *testing.T) { b.overlay(t, t.TempDir()) })
	}
}

// Each bug costs a build, so `make teeth` runs this, and CI plants only the first few.
func TestPlantedBugsAreCaught(t *testing.T) {
	chosen := map[string][]bug{"all": bugs, "few": bugs[:2]}[os.Getenv("TMUXSIM_PLANT")]
	if chosen == nil {
		t.Skip("TMUXSIM_PLANT is not set to all or few")
	}
	for _, b := range chosen {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			binary := b.build(t)
			out, _ := exec.Command(binary, "run", "--backend", "memory", b.scenario).Output()
			assert.Contains(t, string(out), "FAIL", "the catalogue missed it")

			var found struct {
				Runs  int
				Files []string
			}
			out, _ = exec.Command(binary, "explore", "--runs", "10000", "--stop-early", "--jobs", "1", "--json", "--out",
				t.TempDir()).Output()
			require.NoError(t, json.Unmarshal(out, &found))
			require.NotEmpty(t, found.Files, "the explorer missed it")
			shrunk, err := os.ReadFile(found.Files[0])
			require.NoError(t, err)
			t.Logf("found within %d runs:\n%s", found.Runs, shrunk)
			assert.LessOrEqual(t, strings.Count(string(shrunk), "\n"), 15)
			assert.Error(t, exec.Command(binary, "run", found.Files[0]).Run(), "the file does not replay the failure")
			out, err = exec.Command("tmuxsim", "run", found.Files[0]).Output()
			assert.NoError(t, err, "it fails without the bug too:\n%s", out)
		})
	}
}

func TestPlantedSlipsFailTheirScenarios(t *testing.T) {
	if os.Getenv("TMUXSIM_PLANT") != "all" {
		t.Skip("TMUXSIM_PLANT is not set to all")
	}
	for _, b := range slips {
		t.Run(b.name, func(t *testing.T) {
			t.Parallel()
			binary := b.build(t)
			out, _ := exec.Command(binary, "run", b.scenario).Output()
			if !strings.Contains(string(out), "FAIL") { // the scenario, or some lines of it, need the virtual clock
				out, _ = exec.Command(binary, "run", "--backend", "memory", b.scenario).Output()
			}
			assert.Contains(t, string(out), "FAIL  "+b.scenario)
		})
	}
}

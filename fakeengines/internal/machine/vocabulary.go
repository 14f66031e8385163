package machine

import (
	"cmp"
	"path"
	"strconv"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
)

// A Word is a name that a fake's file may use.
type Word struct {
	Name string
	Help string
	get  func(*Machine) string // nil for a variable that is kept in values
	do   func(*Machine)
}

// Moments lists the keys of `at`, in the order of a life.
var Moments = []Word{
	{Name: "launch", Help: "The command line was read. Refusals and `--version` belong here."},
	{Name: "start", Help: "The start screen is over, and the gates are next."},
	{Name: "ready", Help: "The gates are passed."},
	{Name: "paste", Help: "A paste was taken."},
	{Name: "enter", Help: "Enter is about to be handled."},
	{Name: "submit", Help: "A prompt is about to be accepted. Setting `refusal` stops it."},
	{Name: "refused", Help: "It was stopped. `{text}` is the prompt."},
	{Name: "prompt", Help: "A turn began."},
	{Name: "tool", Help: "The model asked to run `{tool}`. Setting `refusal` stops it, and `permission` allows it."},
	{Name: "approval", Help: "The approval dialog opened."},
	{Name: "tool-done", Help: "The tool call was allowed, and has given `{output}`."},
	{Name: "reply", Help: "The reply is on the screen."},
	{Name: "stop", Help: "The turn is about to end. Setting `refusal` makes it go on."},
	{Name: "inspected", Help: "`inspect-worktree` has set `{worktree-changes}`."},
	{Name: "signal", Help: "`{signal}` arrived. Unless a reaction exits, the engine dies of it."},
	{Name: "exit", Help: "An orderly exit, after the engine was ready."},
}

// Variables lists what templates and conditions can read, besides facts, flags and $ENVIRONMENT.
func Variables() []Word {
	kept := func(name, help string) Word { return Word{Name: name, Help: help} }
	text := func(name, help string, get func(*Machine) string) Word { return Word{Name: name, Help: help, get: get} }
	truth := func(name, help string, get func(*Machine) bool) Word {
		return text(name, help, func(m *Machine) string { return flag(get(m)) })
	}
	number := func(name, help string, get func(*Machine) int) Word {
		return text(name, help, func(m *Machine) string { return strconv.Itoa(get(m)) })
	}
	clock := func(name, layout string) Word {
		return text(name, "The time in UTC, as in `"+layout+"`.",
			func(m *Machine) string { return m.now.UTC().Format(layout) })
	}
	return []Word{
		truth("yes", "Always true.", func(*Machine) bool { return true }),
		truth("no", "Never true.", func(*Machine) bool { return false }),
		text("name", "The engine's name.", func(m *Machine) string { return m.Name }),
		text("version", "Its version.", func(m *Machine) string { return m.Version }),
		text("launch-dir", "The directory that it started in.", func(m *Machine) string { return m.launch.Dir }),
		text("cwd", "The directory that it works in: the fact `chdir`, if that is set.", (*Machine).cwd),
		truth("terminal", "Standard input is a terminal.", func(m *Machine) bool { return m.launch.Terminal }),
		number("cols", "The screen's width.", func(m *Machine) int { return cmp.Or(m.set.fixedCols, m.view.cols) }),
		number("rows", "Its height.", func(m *Machine) int { return m.view.rows }),
		kept("command", "The subcommands given, joined by dashes."),
		kept("args", "The other arguments, joined by spaces."),
		text("quoted-args", "The same, with double quotes around each that holds a space.", (*Machine).quotedArguments),
		kept("arg1", "The first of them."),
		kept("arg2", "The second."),
		kept("bad-flag", "The first flag that is not known."),
		kept("missing-value", "A flag that lacks its value."),
		kept("usage-error", "Why the parser refuses the command line, in its words."),
		kept("lacked", "The first flag or subcommand given that is under `lacks`."),
		text("usage-text", "What `--help` prints: the flags and subcommands, without descriptions.",
			func(m *Machine) string { return m.Args.Help(m.Name, m.line.Command) }),
		text("missing-file", "The first path that a flag under `files` names, and that does not exist.",
			func(m *Machine) string {
				_, file := m.missingFile()
				return file
			}),
		text("missing-file-flag", "That flag.", func(m *Machine) string {
			flag, _ := m.missingFile()
			return flag
		}),
		text("main-worktree", "The top of the repository that it started in, also from a linked worktree.",
			(*Machine).mainWorktree),
		kept("worktree-changes", "What `inspect-worktree` found, such as `2 uncommitted files and 1 commit`."),
		kept("folder", "In a fact with `up`, the folder being tried."),
		kept("uuid", "An id for this life, and another after `renew`."),
		text("latest-session", "The directory's last conversation, if the protocol keeps conversations.",
			func(m *Machine) string { return protocol.Latest(m.protocol) }),
		truth("known-session", "The protocol keeps the conversation that the fact `resumed` names.",
			func(m *Machine) bool { return protocol.Keeps(m.protocol, m.Value("resumed")) }),
		truth("taken-session", "It keeps one with the id in the fact `session`, which is not to be resumed.",
			func(m *Machine) bool {
				return m.Value("resumed") == "" && protocol.Keeps(m.protocol, m.Value("session"))
			}),
		text("found-session", "The conversation that the protocol knows by the fact `session-word`, such as a name.",
			func(m *Machine) string { return protocol.Find(m.protocol, m.Value("session-word")) }),
		text("settings-problem", "Why the protocol refuses the settings on the command line.",
			func(m *Machine) string { return m.settings().Problem }),
		text("id", "A new id each time.", (*Machine).newID),
		clock("time", "15:04"),
		clock("time12", "3:04 PM"),
		clock("date", "2006/01/02"),
		clock("stamp", "2006-01-02T15-04-05"),
		clock("timestamp", "2006-01-02T15:04:05.000Z"),
		text("unix", "The time in seconds since 1970.",
			func(m *Machine) string { return strconv.FormatInt(m.now.Unix(), 10) }),
		kept("signal", "The last signal, such as `TERM`."),

		truth("gates-given", "The scenario chose the gates, so files do not decide them.",
			func(m *Machine) bool { return m.set.gates != nil }),
		truth("started", "The gates are passed.", func(m *Machine) bool { return m.phase >= running }),
		truth("waiting", "Enter was pressed before that.", func(m *Machine) bool { return m.in.waiting }),
		text("dialog", "The name of the open dialog.", func(m *Machine) string {
			if m.dialog == nil {
				return ""
			}
			return m.dialog.Name
		}),
		text("menu", "Its options on one line.", (*Machine).menuLine),
		kept("option", "In a menu's row, the label."),
		kept("detail", "In a menu's row, the detail."),
		kept("selected", "In a menu's row, whether it is the selected one."),
		kept("takes-text", "In a menu's row, whether the option takes typed text."),
		truth("typing", "The selected option does.", func(m *Machine) bool {
			return m.dialog != nil && len(m.dialog.options) > 0 && m.dialog.options[m.dialog.selected].Typed
		}),
		kept("pad", "In a menu's row, spaces up to the longest label."),
		kept("n", "The number of an option, or of a chip."),
		kept("choice", "The label last chosen."),

		text("input", "The input box's content, with its placeholder and cursor.", (*Machine).inputLine),
		truth("draft", "The input box holds text.", func(m *Machine) bool { return !m.draft.empty() }),
		number("hidden", "How many of its rows have scrolled away.", (*Machine).hiddenRows),
		truth("custom", "It holds one of the user's own slash commands.",
			func(m *Machine) bool { return m.customCommand(m.draft.ends()) != "" }),
		truth("chip", "It holds a collapsed paste.", func(m *Machine) bool { return len(m.draft.chips) > 0 }),
		truth("line", "There is text before the cursor on its line.",
			func(m *Machine) bool { return m.draft.previous() >= m.draft.lineStart() && m.draft.cursor > 0 }),
		text("suggestion", "The suggestion on offer.", (*Machine).suggestion),
		kept("chars", "In a chip, the paste's characters."),
		kept("lines", "In a chip, its lines."),
		kept("breaks", "In a chip, its line breaks."),
		truth("burst", "Fast typing has only just stopped.", func(m *Machine) bool { return m.now.Before(m.in.burstUntil) }),
		truth("pasted", "A paste has only just ended.", func(m *Machine) bool { return m.now.Before(m.in.pasteUntil) }),
		truth("more", "More input follows this key in the same read.", func(m *Machine) bool { return m.in.more }),
		text("armed", "The key that asked to be pressed again.", func(m *Machine) string { return m.in.armed }),
		truth("warming", "The time of `commands-after=` has not passed.",
			func(m *Machine) bool { return m.now.Sub(m.in.readyAt) < m.set.commandsAfter }),

		truth("busy", "A turn is under way.", (*Machine).busy),
		truth("working", "It is, and the engine shows it.",
			func(m *Machine) bool { return m.busy() && (!m.turn.active || !m.turn.script.Silent) }),
		truth("streaming", "Its reply has begun.", func(m *Machine) bool { return m.turn.streaming }),
		truth("blocked", "A limit or a login stands in its way.", func(m *Machine) bool { return m.turn.blocked }),
		kept("retrying", "It is retrying a request."),
		kept("continued", "A hook made it go on."),
		number("queued", "How many prompts wait.", func(m *Machine) int { return len(m.queuedTexts()) }),
		number("subagents", "How many work in the background.", func(m *Machine) int { return len(m.subagents) }),
		truth("compacting", "The conversation is being summed up.", func(m *Machine) bool { return m.turn.compacting }),
		number("turns", "How many turns have begun.", func(m *Machine) int { return m.turn.count }),
		number("elapsed", "Seconds since the last one began.",
			func(m *Machine) int { return int(m.now.Sub(m.turn.began).Seconds()) }),
		number("elapsed-ms", "The same in milliseconds.",
			func(m *Machine) int { return int(m.now.Sub(m.turn.began).Milliseconds()) }),
		number("frame", "A count that goes up while it is busy.", func(m *Machine) int { return m.view.frame }),
		kept("ticks", "Text that `ticker=` keeps changing."),
		kept("outcome", "How the last turn ended: `done`, `interrupted`, `error` or `limit`."),
		kept("topic", "The start of the first prompt."),
		kept("prompt", "The last prompt."),
		kept("reply", "Its reply."),
		kept("error", "Its HTTP error."),
		kept("tool", "What the model's last tool call is about: a command, a path, a question or `SERVER.TOOL`."),
		kept("tool-id", "An id for that call."),
		kept("tool-kind", "The word of its step, such as `run` or `write`."),
		kept("tool-server", "Its MCP server."),
		kept("tool-name", "Its tool on that server."),
		kept("tool-input", "The tool's input, as JSON."),
		kept("output", "The last call's result."),
		kept("text",
			"In the transcript or the queue, the entry's text; in a rule for Enter, the draft; "+
				"at `ready` of a one-shot run, all its input."),
		kept("refusal", "Why a hook said no."),
		kept("refuser", "The command of the hook that refused the last prompt."),
		kept("permission", "A hook allowed the tool call."),
	}
}

func (m *Machine) cwd() string {
	dir := m.Value("chdir")
	switch {
	case dir == "":
		return m.launch.Dir
	case path.IsAbs(dir):
		return path.Clean(dir)
	}
	return path.Join(m.launch.Dir, dir)
}

package machine

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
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
	{Name: "prompt", Help: "A turn began."},
	{Name: "tool", Help: "The model asked to run `{tool}`. Setting `refusal` stops it, and `permission` allows it."},
	{Name: "approval", Help: "The approval dialog opened."},
	{Name: "tool-done", Help: "The tool call was allowed."},
	{Name: "reply", Help: "The reply is on the screen."},
	{Name: "stop", Help: "The turn is about to end. Setting `refusal` makes it go on."},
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
		kept("arg1", "The first of them."),
		kept("arg2", "The second."),
		kept("bad-flag", "The first flag that is not known."),
		kept("missing-value", "A flag that lacks its value."),
		kept("folder", "In a fact with `up`, the folder being tried."),
		kept("uuid", "An id for this life."),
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
		kept("pad", "In a menu's row, spaces up to the longest label."),
		kept("n", "The number of an option, or of a chip."),
		kept("choice", "The label last chosen."),

		text("input", "The input box's content, with its placeholder and cursor.", (*Machine).inputLine),
		truth("draft", "The input box holds text.", func(m *Machine) bool { return !m.draft.empty() }),
		number("hidden", "How many of its rows have scrolled away.", (*Machine).hiddenRows),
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

		truth("busy", "A turn is under way.", func(m *Machine) bool { return m.turn.active }),
		truth("working", "It is, and the engine shows it.",
			func(m *Machine) bool { return m.turn.active && !m.turn.script.Silent }),
		truth("streaming", "Its reply has begun.", func(m *Machine) bool { return m.turn.streaming }),
		truth("blocked", "A limit or a login stands in its way.", func(m *Machine) bool { return m.turn.blocked }),
		kept("retrying", "It is retrying a request."),
		kept("continued", "A hook made it go on."),
		number("queued", "How many prompts wait.", func(m *Machine) int { return len(m.turn.queue) }),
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
		kept("tool", "The command that the model asked to run."),
		kept("tool-id", "An id for that call."),
		kept("text",
			"In the transcript or the queue, the entry's text; in a rule for Enter, the draft; at `ready` of a one-shot run, all its input."),
		kept("refusal", "Why a hook said no."),
		kept("permission", "A hook allowed the tool call."),
	}
}

func (m *Machine) cwd() string {
	if dir := m.Value("chdir"); strings.HasPrefix(dir, "/") {
		return dir
	} else if dir != "" && dir != "." {
		return m.launch.Dir + "/" + dir
	}
	return m.launch.Dir
}

// Verbs lists the values of `do`.
func Verbs() []Word {
	verb := func(name, help string, do func(*Machine)) Word { return Word{Name: name, Help: help, do: do} }
	edit := func(name, help string, do func(*draft)) Word {
		return verb(name, help, func(m *Machine) { do(&m.draft) })
	}
	return []Word{
		verb("insert", "Add the key's text to the draft.", (*Machine).insert),
		verb("newline", "Add a line break, which keeps a burst going.", func(m *Machine) {
			m.draft.insert("\n")
			if until := m.now.Add(m.set.burst.For); m.now.Before(m.in.burstUntil) && until.After(m.in.burstUntil) {
				m.in.burstUntil = until
			}
		}),
		edit("space", "Add a space.", func(d *draft) { d.insert(" ") }),
		edit("left", "Move the cursor.", func(d *draft) { d.cursor = d.previous() }),
		edit("right", "Move the cursor.", func(d *draft) { d.cursor = d.next() }),
		edit("home", "Move it to the line's start.", func(d *draft) { d.cursor = d.lineStart() }),
		edit("end", "Move it to the line's end.", func(d *draft) { d.cursor = d.lineEnd() }),
		edit("backspace", "Delete before the cursor.", func(d *draft) { d.remove(d.previous(), d.cursor) }),
		edit("delete", "Delete under the cursor.", func(d *draft) { d.remove(d.cursor, d.next()) }),
		edit("clear-word", "Delete the word before the cursor.", func(d *draft) { d.remove(d.wordStart(), d.cursor) }),
		edit("clear-line", "Delete back to the line's start, or else the line break.",
			func(d *draft) { d.remove(min(d.lineStart(), d.previous()), d.cursor) }),
		edit("clear-rest", "Delete to the line's end.", func(d *draft) { d.remove(d.cursor, d.lineEnd()) }),
		verb("clear", "Empty the input box.", func(m *Machine) {
			m.draft = draft{}
			m.in.waiting = false
		}),
		edit("flatten", "Replace each collapsed paste by its label, losing the text.", func(d *draft) {
			text := d.spell(0, len(d.text), func(c chip) string { return c.label })
			*d = draft{text: []byte(text), cursor: len(text)}
		}),
		verb("adopt", "Make the suggestion the draft.", (*Machine).adoptSuggestion),
		verb("drop", "Swallow the key, and journal `dropped`.",
			func(m *Machine) { m.drop(cmp.Or(m.in.key.Text, m.in.key.Name), "ignored") }),
		verb("reselect", "Put a dialog's selection back where it began.", func(m *Machine) {
			if m.dialog != nil {
				m.dialog.selected = m.dialog.preselected
			}
		}),
		verb("arm", "Set `armed` to the key, for two seconds or until another key.", (*Machine).arm),
		verb("submit", "Send the draft as a prompt.", (*Machine).submit),
		verb("queue", "The same, but wait for the turn's end.", func(m *Machine) { m.submitAs(spec.BusyQueue) }),
		verb("submit-argument", "Send the command line's prompt now, as well as after the gates.", func(m *Machine) {
			if text := m.Value("argument-prompt"); text != "" {
				m.record(journal.Event{Kind: journal.Submitted, Text: text})
			}
		}),
		verb("shell", "Journal the draft as `shell`, without a leading `!`.",
			func(m *Machine) { m.takeDraft(journal.Shell, "!") }),
		verb("command", "Journal the draft as `command`.", func(m *Machine) { m.takeDraft(journal.Command, "") }),
		verb("interrupt", "End the turn.", (*Machine).interrupt),
		verb("recall", "End the turn, and put its prompt back in the input box.", (*Machine).recall),
		verb("approve", "Journal `approved`, and go on with the turn.", (*Machine).approve),
		verb("decline", "Journal `declined`, and end the turn.", (*Machine).decline),
		verb("block", "Make the true state `blocked`, until the next turn.", func(m *Machine) { m.turn.blocked = true }),
		verb("update", "Journal `updated`.", func(m *Machine) { m.record(journal.Event{Kind: journal.Updated}) }),
		verb("unsupported", "Journal `unsupported` and exit 70, for what the real program does and the fake does not.",
			(*Machine).unsupported),
		verb("forget", "Empty the transcript.", func(m *Machine) { m.view.transcript = nil }),
		verb("erase", "Remove the frame from the screen, before an exit.", func(m *Machine) {
			m.show(m.view.painter.Paint(nil, nil, m.view.cols, m.view.rows))
			m.view.frozen = true
		}),
		verb("restart", "Show the screen named starting for a moment, then paint afresh.", (*Machine).restart),
	}
}

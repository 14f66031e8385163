package machine

import (
	"cmp"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/spec"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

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
		verb("restore", "Put `{text}` in the input box.", func(m *Machine) { m.draft.insert(m.clean(m.values["text"])) }),
		verb("approve", "Journal `approved`, and go on with the turn.", (*Machine).approve),
		verb("decline", "Journal `declined`, and end the turn.", (*Machine).decline),
		verb("refuse", "Journal `declined`, tell the model so, and go on with the turn.", (*Machine).refuseAndGoOn),
		verb("remember", "Let later calls like this one through with no dialog.",
			func(m *Machine) { m.remembered = append(m.remembered, m.values["tool"]) }),
		verb("answer", "Journal `asked`, and give the choice to the model as the answer to its question.", (*Machine).answer),
		verb("renew", "Begin a conversation with a new id.", (*Machine).renew),
		verb("restart-servers", "Start the MCP servers again.", (*Machine).restartServers),
		verb("compact", "Be busy for a while, summing the conversation up.", (*Machine).compact),
		verb("suspend", "Give the terminal back, print the screen `suspended`, and wait for SIGCONT.", (*Machine).suspend),
		verb("report", "Have the protocol carry out the subcommand, such as `mcp add`, and exit.", (*Machine).report),
		verb("check-servers", "The same, once each MCP server has answered or failed.", (*Machine).checkServers),
		verb("inspect-worktree", "Ask git for the work in the worktree, and then reach the moment `inspected`.",
			(*Machine).inspectWorktree),
		verb("keep-worktree", "Unlock the worktree at the exit.", func(m *Machine) { m.worktreeFate = unlockWorktree }),
		verb("remove-worktree", "Remove it and its branch at the exit, with any work in them.",
			func(m *Machine) { m.worktreeFate = removeWorktree }),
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

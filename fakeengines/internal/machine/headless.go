package machine

import (
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/protocol"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// startOneShot waits for the rest of the prompt, if standard input may hold some.
func (m *Machine) startOneShot() {
	m.phase = headless
	m.in.piped = !m.launch.Terminal
	switch wait := m.set.start.PipeWait; {
	case !m.in.piped:
		m.oneShot()
	case wait > 0 && m.Value("argument-prompt") != "":
		m.after(wait, lifeBatch, func() {
			if m.in.piped && len(m.in.held) == 0 {
				m.oneShot()
			}
		})
	}
}

func (m *Machine) oneShot() {
	m.in.piped = false
	text := m.Value("argument-prompt")
	piped := string(slices.Concat(m.in.held...))
	if text != "" && piped != "" {
		text += "\n"
	}
	text += piped
	m.values["text"] = text
	m.values["prompt"] = strings.TrimSpace(text)
	m.openSession()
	m.accept(strings.ToValidUTF8(text, "\ufffd"), "")
}

// conclude ends a one-shot run, once its hooks have had their say.
func (m *Machine) conclude(status int) {
	m.inOrder(func() {
		m.tell(protocol.Event{Kind: protocol.Concluding})
		m.print(m.screens["result"].Printed(m))
		m.leave(tty.Exit{Status: status}, "")
	})
}

package live

import (
	"context"
	"crypto/sha256"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// asideAnswer answers an engine's own requests, such as for a title or a summary.
const asideAnswer = "Done."

// A model plays the model for one launch of a real engine. It asks for the steps that the fake would carry out.
type model struct {
	tools toolbox
	note  func(journal.Event)
	crash func(status int) // ends the engine

	mutex    sync.Mutex // guards the rest, and is not held across a wait
	script   *fakeengines.Script
	serial   int                        // of the last answer
	seen     map[[sha256.Size]byte]bool // the prompts that were journaled
	prompt   prompt                     // the last one, as the engine sent it
	turn     *turn                      // the last one
	failedAt time.Time                  // of the first scripted failure
	released map[string]chan struct{}   // each is closed once its label is released
}

// A turn is a prompt's script, and how far it has come.
type turn struct {
	driver.Turn
	done      int       // how many steps have begun
	call      *toolCall // the one whose result is due
	read      string    // the file that the engine was last asked to read
	subagents int       // how many have not been heard from
	retrying  bool      // its last request failed, so the same one again is no new prompt
	ended     bool
}

func newModel(script *fakeengines.Script, tools toolbox, note func(journal.Event)) *model {
	return &model{
		tools:    tools,
		note:     note,
		script:   script,
		seen:     map[[sha256.Size]byte]bool{},
		turn:     &turn{ended: true, Turn: driver.Turn{Reply: asideAnswer}},
		released: map[string]chan struct{}{},
	}
}

func (m *model) nextID() string {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.serial++
	return strconv.FormatInt(time.Now().UnixMilli(), 36) + "_" + strconv.Itoa(m.serial) // unlike a resumed launch's
}

// steer takes settings that have been checked.
func (m *model) steer(settings []string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	_ = m.script.Steer(settings...)
}

func (m *model) release(label string) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	select {
	case <-m.latch(label):
	default:
		close(m.latch(label))
	}
}

func (m *model) latch(label string) chan struct{} {
	if m.released[label] == nil {
		m.released[label] = make(chan struct{})
	}
	return m.released[label]
}

// await lets go of the model until something happens, and reports whether the engine still wants its answer.
func await[T any](ctx context.Context, m *model, happens <-chan T) bool {
	m.mutex.Unlock()
	defer m.mutex.Lock()
	select {
	case <-ctx.Done():
	case <-happens:
	}
	return ctx.Err() == nil
}

// answer deals with one request.
func (m *model) answer(ctx context.Context, r *request, out *response) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	prompts, isTurn := r.prompts()
	if work, isSubagent := subagentWork(prompts); !isTurn || isSubagent {
		if await(ctx, m, time.After(work)) {
			out.say(asideAnswer)
			out.end(false)
		}
		return
	}
	t := m.turn
	if got, brought := r.result(); brought && t.call != nil {
		m.takeResult(t, got)
	}
	switch {
	case len(prompts) > 0:
		t = m.begin(prompts)
		if !await(ctx, m, time.After(t.For)) {
			m.end(t, journal.Interrupted, "")
			return
		}
	case t.subagents > 0 && t.done == len(t.Steps) && mentions(r.news(), "<task-id>"):
		t.subagents--
		t.Reply = driver.AfterBackground
	}
	if !m.carryOn(ctx, r, t, out) {
		m.end(t, journal.Interrupted, "")
	}
}

// begin journals the prompts that are new, and returns the last one's turn.
func (m *model) begin(prompts []prompt) *turn {
	last := prompts[len(prompts)-1]
	if m.turn.retrying && m.seen[last.id] {
		return m.turn
	}
	m.end(m.turn, journal.Interrupted, "") // if it never ended, its call was refused
	whole := last
	last = whole.without(m.prompt)
	prompts[len(prompts)-1] = last
	m.prompt = whole
	// An abandoned request leaves its prompt in the next one, so only the last can be a true repeat.
	for _, p := range prompts {
		if !m.seen[p.id] || p == last {
			m.note(journal.Event{Kind: journal.Submitted, Text: p.text})
		}
		m.seen[p.id] = true
	}
	m.turn = &turn{Turn: m.script.Next(last.text), subagents: m.turn.subagents}
	return m.turn
}

func (m *model) end(t *turn, how, reply string) {
	if !t.ended {
		t.ended = true
		m.note(journal.Event{Kind: journal.Turn, Name: how, Text: reply})
	}
}

// carryOn goes through the turn's steps up to its next call or its end. It reports whether the engine waited for that.
func (m *model) carryOn(ctx context.Context, r *request, t *turn, out *response) bool {
	for t.call == nil {
		switch {
		case t.done == t.FailsAfter && t.Hang:
			return await[struct{}](ctx, m, nil)
		case t.done == t.FailsAfter && t.Crash != nil:
			t.ended = true
			m.crash(*t.Crash)
			return await[struct{}](ctx, m, nil)
		case t.done == t.FailsAfter && m.fails(t):
			m.fail(t, out)
			return true
		case t.done == len(t.Steps):
			return m.reply(ctx, t, out)
		}
		step := t.Steps[t.done]
		t.done++
		switch text := t.Expand(step.Text); step.Kind {
		case driver.Say:
			if m.maySay(t) {
				out.say(text)
			}
		case driver.Wait:
			m.note(journal.Event{Kind: journal.Waiting, Name: text})
			if !await(ctx, m, m.latch(text)) {
				return false
			}
		default:
			m.prepareCall(r, t, step)
		}
	}
	t.retrying = false
	out.call(t.call)
	return true
}

// maySay reports whether text in mid-turn would leave the turn's ending as the script has it.
func (m *model) maySay(t *turn) bool {
	if m.fails(t) { // a stream that has begun cannot be an error
		return slices.ContainsFunc(t.Steps[t.done:max(t.done, t.FailsAfter)], isCall)
	}
	// Text with nothing between it and the reply would be a part of that.
	isMore := func(s driver.Step) bool { return s.Kind != driver.Say }
	return t.Hang || t.Crash != nil || slices.ContainsFunc(t.Steps[t.done:], isMore)
}

func isCall(s driver.Step) bool { return s.Kind != driver.Say && s.Kind != driver.Wait }

// fails reports whether the turn has an error or a limit that is not yet over.
func (m *model) fails(t *turn) bool {
	recovered := t.Recover > 0 && !m.failedAt.IsZero() && time.Since(m.failedAt) > t.Recover
	return (t.Limit != "" || t.Error != 0) && !recovered
}

func (m *model) fail(t *turn, out *response) {
	if m.failedAt.IsZero() {
		m.failedAt = time.Now()
	}
	t.retrying = true
	if !slices.Contains(t.Retries, t.Error) {
		m.end(t, journal.Failed, "")
	}
	out.fail(t.Error, t.Limit != "")
}

func (m *model) reply(ctx context.Context, t *turn, out *response) bool {
	text := t.Expand(t.Reply)
	t.retrying = false
	out.say(text)
	if !await(ctx, m, time.After(t.Stream)) {
		return false
	}
	if t.subagents == 0 {
		m.end(t, journal.Completed, text)
	}
	out.end(false)
	return true
}

// subagentPrefix begins the prompt of a subagent. How long it is to work follows.
const subagentPrefix = "Work in the background for "

func subagentWork(prompts []prompt) (work time.Duration, is bool) {
	for _, p := range prompts {
		if rest, found := strings.CutPrefix(p.text, subagentPrefix); found {
			work, err := time.ParseDuration(strings.TrimSpace(rest))
			return work, err == nil
		}
	}
	return 0, false
}

package machine

import (
	"slices"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
)

// A batch is timers and jobs that are cancelled together.
type batch uint8

const (
	lifeBatch batch = iota
	inputBatch
	escapeBatch
	armedBatch
	intakeBatch // the hooks that vet a prompt
	turnBatch
	permissionBatch // what waits beside an approval dialog
	frameBatch
	exitBatch // the hooks of an orderly exit
)

type timer struct {
	at    time.Time
	batch batch
	fire  func()
}

// A job is work that the driver is doing.
type job struct {
	id    int
	batch batch
	done  func(driver.Result)
}

// after calls f once d has passed, or at once if d is zero.
func (m *Machine) after(d time.Duration, b batch, f func()) {
	switch {
	case m.phase == exited:
	case d <= 0:
		f()
	default:
		t := timer{at: m.now.Add(d), batch: b, fire: f}
		i := len(m.timers)
		for i > 0 && m.timers[i-1].at.After(t.at) {
			i--
		}
		m.timers = slices.Insert(m.timers, i, t)
	}
}

// start hands a job to the driver.
func (m *Machine) start(j driver.Job, b batch, done func(driver.Result)) {
	if m.phase == exited {
		return
	}
	m.lastJob++
	j.ID = m.lastJob
	m.effects.Jobs = append(m.effects.Jobs, j)
	m.jobs = append(m.jobs, job{id: j.ID, batch: b, done: done})
}

func (m *Machine) cancel(batches ...batch) {
	m.timers = slices.DeleteFunc(m.timers, func(t timer) bool { return slices.Contains(batches, t.batch) })
	unwanted := func(j job) bool { return slices.Contains(batches, j.batch) }
	for _, j := range m.jobs {
		if unwanted(j) {
			m.effects.Cancel = append(m.effects.Cancel, j.id)
		}
	}
	m.jobs = slices.DeleteFunc(m.jobs, unwanted)
}

// advance fires the timers that are due. What they start counts from now, not from
// when they were due, so a late wake-up cannot skip a state that should have been seen.
func (m *Machine) advance(now time.Time) {
	m.now = now
	for len(m.timers) > 0 && !m.timers[0].at.After(now) {
		t := m.timers[0]
		m.timers = slices.Delete(m.timers, 0, 1)
		m.view.stale = true
		t.fire()
	}
}

func (m *Machine) finishJob(r driver.Result) {
	i := slices.IndexFunc(m.jobs, func(j job) bool { return j.id == r.ID })
	if i < 0 {
		return // it was cancelled
	}
	done := m.jobs[i].done
	m.jobs = slices.Delete(m.jobs, i, i+1)
	m.view.stale = true
	done(r)
}

// inOrder starts a chore once those before it are done. The chore calls nextChore when it is done itself.
// This keeps a prompt behind the hooks of the session's start, and behind the prompt before it.
func (m *Machine) inOrder(chore func()) {
	m.chores = append(m.chores, chore)
	if len(m.chores) == 1 {
		chore()
	}
}

func (m *Machine) nextChore() {
	m.chores = m.chores[1:]
	if len(m.chores) > 0 && m.phase < leaving {
		m.chores[0]()
	}
}

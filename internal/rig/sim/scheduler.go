// Package sim simulates a machine: a clock, processes, terminals and files. It
// runs on one thread, and the same seed always gives the same run.
package sim

import (
	"container/heap"
	"iter"
	"math/rand/v2"
	"time"
)

var epoch = time.Date(2026, time.January, 1, 9, 0, 0, 0, time.UTC)

// A Scheduler runs events in the order of their virtual time. The seed breaks ties.
type Scheduler struct {
	*rand.Rand
	// elapsed is the virtual time since the epoch.
	elapsed time.Duration
	queue   queue
	running *task // nil while the code that made the Scheduler runs
}

// NewScheduler returns a Scheduler with nothing to do.
func NewScheduler(seed uint64) *Scheduler {
	return &Scheduler{Rand: rand.New(rand.NewPCG(seed, 0x746d7578))}
}

// Now is the virtual time.
func (s *Scheduler) Now() time.Time { return epoch.Add(s.elapsed) }

// Between draws a duration.
func (s *Scheduler) Between(least, most time.Duration) time.Duration {
	return least + time.Duration(s.Int64N(int64(most-least)+1))
}

// After calls f once d has passed, unless it is cancelled first.
func (s *Scheduler) After(d time.Duration, f func()) (cancel func()) {
	e := &event{at: s.elapsed + max(d, 0), tie: s.Uint64(), run: f}
	heap.Push(&s.queue, e)
	return func() {
		if e.run != nil {
			e.run = nil
			heap.Remove(&s.queue, e.index)
		}
	}
}

// A task is a coroutine: code that blocks, and runs only while nothing else does.
type task struct {
	// resume runs it until it parks or ends.
	resume func() (struct{}, bool)
	// yield parks it.
	yield func(struct{}) bool
}

// Go starts a task. The function that it returns blocks until the task has ended.
func (s *Scheduler) Go(f func()) (wait func()) {
	t := new(task)
	done := false
	var waiting []func()
	t.resume, _ = iter.Pull(func(yield func(struct{}) bool) {
		t.yield = yield
		defer func() {
			done = true
			for _, wake := range waiting {
				wake()
			}
		}()
		f()
	})
	s.After(0, func() { s.enter(t) })
	return func() {
		if !done {
			s.Park(func(wake func()) { waiting = append(waiting, wake) })
		}
	}
}

func (s *Scheduler) enter(t *task) {
	s.running = t
	defer func() { s.running = nil }()
	t.resume()
}

// Park blocks until something calls the function that arrange was given; later
// calls do nothing. Outside a task, the caller itself runs events until then.
func (s *Scheduler) Park(arrange func(wake func())) {
	t := s.running
	woken := false
	arrange(func() {
		if !woken && t != nil {
			s.After(0, func() { s.enter(t) })
		}
		woken = true
	})
	if t != nil {
		t.yield(struct{}{})
	}
	for !woken {
		if len(s.queue) == 0 {
			panic("sim: deadlock: everything is waiting, and no event is due")
		}
		e := heap.Pop(&s.queue).(*event)
		run := e.run
		s.elapsed = e.at
		e.run = nil
		run()
	}
}

// Sleep blocks for d of virtual time.
func (s *Scheduler) Sleep(d time.Duration) {
	s.Park(func(wake func()) { s.After(d, wake) })
}

type event struct {
	// at is when it is due, since the epoch.
	at time.Duration
	// tie is drawn at random, and orders events that are due together.
	tie uint64
	run func()
	// index is its place in the queue's heap.
	index int
}

type queue []*event

func (q queue) Len() int { return len(q) }

func (q queue) Less(i, j int) bool {
	return q[i].at < q[j].at || q[i].at == q[j].at && q[i].tie < q[j].tie
}

func (q queue) Swap(i, j int) {
	q[i], q[j] = q[j], q[i]
	q[i].index, q[j].index = i, j
}

func (q *queue) Push(x any) {
	e := x.(*event)
	e.index, *q = len(*q), append(*q, e)
}

func (q *queue) Pop() any {
	last := len(*q) - 1
	e := (*q)[last]
	*q = (*q)[:last]
	return e
}

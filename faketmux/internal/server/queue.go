package server

import (
	"errors"
	"fmt"
	"maps"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/keys"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/quirk"
	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// Limits on commands that start commands, through if-shell, run-shell -C,
// source-file, hooks and key bindings. tmux would spin for ever.
const (
	maxNesting   = 200
	maxOffspring = 200_000 // of one call, key or event
	fileWeight   = 40      // a sourced file counts as this many, since the client has to read it
)

// A runState is what the commands of one call, key or hook share.
type runState struct {
	current   target            // what a missing -t means
	variables map[string]string // extra ones for formats
	key       keys.Key          // that was pressed, if pressed
	mouse     *mouseEvent       // that caused them, if any
	offspring *int              // counts the commands that they have started

	pressed   bool // a key caused them
	repeating bool // its binding has -r
	control   bool // a control client sent them as a line
	noHooks   bool // they are a hook, and set off no other
}

// fork makes a runState for commands that this one's command starts.
func (x *runState) fork(current target) *runState {
	y := *x
	y.current = current
	y.variables = maps.Clone(x.variables)
	if y.variables == nil {
		y.variables = map[string]string{}
	}
	return &y
}

// An item is a command, or a function, that waits its turn in a queue.
type item struct {
	command *lang.Command // or nil, for do
	do      func(*call) error
	state   *runState
	group   *item // its first command; a failure drops the later ones
	depth   int   // how many commands have started one another to get here
	number  int   // that control clients see
	next    *item

	fired       bool // it has begun
	waiting     bool // it holds up its queue
	groupFailed bool // in a group's first command
	yields      bool // the other queues have a turn before the next item
}

// dropped is asked when an item's turn comes, since a search of the queue at each failure would be quadratic.
func (it *item) dropped() bool {
	return it.command != nil &&
		(it.group.groupFailed || it.state != nil && it.state.offspring != nil && *it.state.offspring > maxOffspring)
}

// A queue runs one client's commands, or the server's own, in order.
type queue struct {
	head    *item
	tail    *item
	running *item // the item whose command is on the stack, if any
}

func (q *queue) ready() bool { return q.head != nil && !q.head.waiting }

// insert puts an item after another, or last if that is nil.
func (q *queue) insert(after, it *item) *item {
	if after == nil {
		after = q.tail
	}
	if after == nil {
		q.head = it
	} else {
		it.next = after.next
		after.next = it
	}
	if it.next == nil {
		q.tail = it
	}
	return it
}

func (s *Server) queueOf(c *Client) *queue {
	if c == nil {
		return &s.queue
	}
	return &c.queue
}

// enqueue adds commands after an item, or last, and returns the last of them.
func (q *queue) enqueue(after *item, depth int, list lang.List, state *runState) *item {
	items := make([]item, len(list))
	var group *item
	for i := range list {
		if i == 0 || list[i].Group != list[i-1].Group {
			group = &items[i]
		}
		items[i] = item{command: &list[i], state: state, group: group, depth: depth}
		after = q.insert(after, &items[i])
	}
	return after
}

// later queues a function behind a client's commands, or the server's.
func (s *Server) later(c *Client, f func(*call) error) { s.queueOf(c).insert(nil, &item{do: f}) }

func (s *Server) runQueues() {
	for ran := true; ran; {
		ran = s.runQueue(nil)
		for i := 0; i < len(s.clients); i++ {
			ran = s.runQueue(s.clients[i]) || ran
		}
	}
}

func (s *Server) runQueue(c *Client) (ran bool) {
	q := s.queueOf(c)
	for q.ready() {
		it := q.head
		ran = true
		if !it.fired && !it.dropped() {
			s.nextItem++
			it.fired = true
			it.number = s.nextItem
			q.running = it
			(&call{srv: s, item: it, owner: c, client: c, last: it}).fire()
			q.running = nil
			if it.yields {
				break
			}
			continue
		}
		q.head = it.next
		if q.head == nil {
			q.tail = nil
		}
	}
	return ran
}

// A call is one command as it runs.
type call struct {
	lang.Command
	srv    *Server
	item   *item
	last   *item   // of those that it has inserted
	owner  *Client // whose queue it is in
	client *Client // the owner, or for the server's own commands, the best attached client
	tc     *Client // the client that it acts on

	target target // of -t
	source target // of -s
	// afterwards is run once the command's block has ended for a control client, and may set itself again.
	afterwards func()
}

// errSilent fails a command that has already said why, or says nothing.
var errSilent = errors.New("")

func (c *call) has(q quirk.Quirk) bool { return c.srv.has(q) }

func (c *call) state() *runState {
	if c.item.state == nil {
		c.item.state = &runState{}
	}
	return c.item.state
}

func (c *call) fire() {
	if c.item.command == nil {
		c.report(c.item.do(c))
		return
	}
	c.Command = *c.item.command
	if c.srv.config.loaded {
		c.srv.record(logEntry{client: c.client, command: c.item.command, state: c.state()})
	}
	when := c.srv.sys.Now()
	c.guard("begin", when)
	def := commandNamed(c.Name)
	err := c.resolve(def)
	if err == nil {
		err = def.run(c)
	}
	c.report(err)
	if err != nil {
		c.item.group.groupFailed = true
		c.afterHook("command-error", c.hookTarget())
		c.guard("error", when)
	} else {
		if def.hook != "" {
			if t := c.hookTarget(); t.s != nil {
				c.afterHook(def.hook, t)
			}
		}
		c.guard("end", when)
	}
	for c.afterwards != nil {
		next := c.afterwards
		c.afterwards = nil
		next()
	}
	c.client = c.owner
}

// guard frames a command's output for a control client.
func (c *call) guard(word string, when time.Time) {
	if c.owner != nil && c.owner.control {
		flags := 0
		if c.state().control {
			flags = 1
		}
		c.owner.writeLine(fmt.Sprintf("%%%s %d %d %d", word, when.Unix(), c.item.number, flags))
	}
}

// report shows an error to whoever ran the command.
func (c *call) report(err error) {
	refusal, isRefusal := errors.AsType[Refusal](err)
	switch {
	case err == nil || errors.Is(err, errSilent):
	case isRefusal:
		c.srv.refuse(c.client, refusal)
	case c.client != nil:
		c.client.showError(err.Error())
	case c.File == "":
		c.srv.config.complain(fmt.Sprintf("(null):%d: %v", c.Line, err))
	default:
		c.srv.config.complain(fmt.Sprintf("%s:%d: %v", c.File, c.Line, err))
	}
}

// insert makes commands run next.
func (c *call) insert(list lang.List, state *runState) error {
	return c.insertWeighing(len(list), list, state)
}

func (c *call) insertWeighing(weight int, list lang.List, state *runState) error {
	if c.state().offspring == nil {
		c.state().offspring = new(int)
	}
	state.offspring = c.state().offspring
	*state.offspring += weight
	if c.item.depth >= maxNesting || *state.offspring > maxOffspring {
		limits := fmt.Sprintf("over %d deep or %d in all", maxNesting, maxOffspring)
		return unsupported("commands that start commands, " + limits)
	}
	c.last = c.srv.queueOf(c.owner).enqueue(c.last, c.item.depth+1, list, state)
	return nil
}

// wait holds the queue until resume is called. Its error does not skip later commands.
func (c *call) wait() (resume func(error)) {
	c.item.waiting = true
	return func(err error) {
		c.report(err)
		c.item.waiting = false
	}
}

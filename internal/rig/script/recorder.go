package script

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tmuxsim/tmuxsim/internal/rig/world"
)

// A recorder is the testscript.T of one scenario.
type recorder struct {
	log     strings.Builder
	failed  bool
	skipped error
}

// do gives f a goroutine, which FailNow and Skip end.
func (*recorder) do(f func()) {
	var done sync.WaitGroup
	done.Go(f)
	done.Wait()
}

func (t *recorder) Run(_ string, f func(testscript.T)) { t.do(func() { f(t) }) }
func (*recorder) Parallel()                            {}
func (*recorder) Verbose() bool                        { return false }
func (t *recorder) Log(args ...any)                    { fmt.Fprintln(&t.log, args...) }

func (t *recorder) Skip(args ...any) {
	t.skipped = world.Skip(cmp.Or(fmt.Sprint(args...), "the scenario says so"))
	runtime.Goexit()
}

func (t *recorder) Fatal(args ...any) {
	t.Log(args...)
	t.FailNow()
}

func (t *recorder) FailNow() {
	t.failed = true
	runtime.Goexit()
}

package bridge

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"sync"
)

// A program is a console.Process that does what the script says, in order.
type program struct {
	*io.PipeReader
	output  *io.PipeWriter
	pending chan struct{} // closed when what it was told so far is done

	mu     sync.Mutex
	input  []byte
	status int
}

func newProgram() *program {
	p := &program{pending: make(chan struct{})}
	p.PipeReader, p.output = io.Pipe()
	close(p.pending)
	return p
}

func (p *program) then(act func()) {
	earlier := p.pending
	done := make(chan struct{})
	p.pending = done
	go func() {
		<-earlier
		act()
		close(done)
	}()
}

func (p *program) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.input = append(p.input, data...)
	return len(data), nil
}

func (p *program) Wait() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.status
}

func (p *program) Pid() int              { return 0 }
func (p *program) Resize(int, int) error { return nil }

func (b *bridge) print(_ context.Context, args []string) error {
	text, err := unescape(args[0])
	b.program.then(func() { _, _ = io.WriteString(b.program.output, text) }) // fails once the script has ended
	return err
}

func (b *bridge) flood(_ context.Context, args []string) error {
	megabytes, err := strconv.ParseUint(args[0], 10, 16)
	b.program.then(func() {
		var lines []byte
		for n, left := 0, int64(megabytes)<<20; left > 0; left -= int64(len(lines)) {
			for lines = lines[:0]; len(lines) < 32<<10; n++ {
				lines = append(
					strconv.AppendInt(lines, int64(n), 10),
					" \x1b[32mis one more line\x1b[m ── of a flood that goes on and on and on\r\n"...)
			}
			if _, err := b.program.output.Write(lines); err != nil {
				return
			}
		}
	})
	return err
}

func (b *bridge) exit(_ context.Context, args []string) error {
	status, err := strconv.Atoi(args[0])
	p := b.program
	p.then(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.status = status
		_ = p.output.Close()
	})
	return err
}

func (b *bridge) input(ctx context.Context, args []string) error {
	want, err := unescape(args[0])
	if err != nil {
		return err
	}
	return await(ctx, func() error {
		b.program.mu.Lock()
		defer b.program.mu.Unlock()
		if got := string(b.program.input); got != want {
			return fmt.Errorf("the program's input is %q", got)
		}
		return nil
	})
}

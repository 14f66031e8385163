package hosted

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// FuzzCommands gives a server any script, a line to a call. It must not panic or hang.
func FuzzCommands(f *testing.F) {
	for _, script := range []string{
		"splitw -hl 30% ; splitw -fb\nselectl tiled ; resizep -Z\njoinp -s %1 -t %0\nbreakp\nswapp -D ; rotatew\nkillp -a",
		"new -d -t a -s b\nlinkw -k -t 5\nmovew -r\nswapw -t 0\nunlinkw -k\nkillw -a\nkill-session\nrespawnw -k",
		"copy-mode\nsend -X search-backward 'l+'\nsend -X select-word\n" +
			"send -N 3 -X next-word\nsend -X copy-line\npasteb\nchoose-tree\nsend q",
		"set-hook -g after-new-window { if -F '#{hook}' 'killw' }\nneww\n" +
			"set -g status-format[1] x\nshow -gH\nbind -r C-a send -R\nlsk -N",
		"selectl 020a,80x24,0,0{40x24,0,0,1,39x24,41,0,2}\nresizew -x 3 -y 3\n" +
			"set pane-border-status top\nsplitw\ncapturep -peJ -S -\nlsp -a",
		"-C\nswitchc -t a\nrefresh -C 20,5\ncommand-prompt\nsend -K a Enter\n" +
			"menu a b ls\ndisplayp\npopup\nconfirm ls\ndetach",
	} {
		f.Add(script, uint8(4))
	}
	f.Fuzz(func(_ *testing.T, script string, version uint8) {
		w := newWorld(lang.Version(version) % (lang.Latest + 1))
		w.say("new -d -s a prog arg")
		w.Programs[0].Output([]byte("hello (wide 日本) world\r\n\tnext"))
		if lines, ok := strings.CutPrefix(script, "-C\n"); ok {
			w.start(lines+"\n", "-C", "attach")
			return
		}
		for line := range strings.Lines(script) {
			w.start(line, "source", "-")
		}
	})
}

// FuzzFormat expands any format, with itself as an option's value. It must not panic or hang.
func FuzzFormat(f *testing.F) {
	for _, format := range []string{
		"#{?pane_active,#[fg=red]#S,#{=/3/..;p-9:window_name}}", "#{s/(a)|b/\\1/i;q:@f}", "#{e|/|f|2:7,#{n:@f}}",
		"#{W/nr:#{P:#D,x},#{S:#I}}", "#{m/r:^a[[:alpha:]],#{E:@f}}",
		"#{t/f/%H#:%5M:start_time}%-3d", "#{R:#{a:65},#{C/i:x}}#{c:red}",
	} {
		f.Add(format, uint8(4))
	}
	f.Fuzz(func(t *testing.T, format string, version uint8) {
		w := newWorld(lang.Version(version) % (lang.Latest + 1))
		w.say("new -d prog arg ; splitw prog arg")
		assert.NotEqual(t, -1, w.start("", "set", "-g", "--", "@f", format, ";", "display", "-p", "--", format).Status)
	})
}

package runtime

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tmuxsim/tmuxsim/runtime/internal/profile"
)

// MaxPrompt is the longest text that Send accepts, in bytes.
const MaxPrompt = 4 << 20

// A terminal in line mode drops what is past this, on macOS; Linux keeps 4,095 bytes.
const longestTypedLine = 1023

// A Message is a prompt, and how to deliver it.
type Message struct {
	// Text is UTF-8 with no control characters but tab and newline. CRLF becomes LF.
	Text string
	// Raw lets a leading / or ! be the engine's command or shell line, and lets
	// several lines go to a program that may take each as a prompt of its own.
	Raw bool
	// Queue hands the text to a busy engine, instead of waiting for its turn to end.
	Queue bool
	// Clear removes someone's draft first, instead of refusing.
	Clear bool
	// Force sends although a usage-limit or login banner is the last thing showing.
	Force bool
}

// A Receipt says how a Message was delivered.
type Receipt struct {
	// Queued says that it waits behind a running turn.
	Queued bool
	// Prefix was added so that the engine does not take the text for a command. The model may see it.
	Prefix string
	// Suffix was added so that the text's end opens no completion. The model may see it.
	Suffix string
	// Status is the agent's, just after.
	Status Status
}

// Check reports whether the text could be sent to any engine at all.
func (m Message) Check() error {
	_, err := m.clean()
	return err
}

// clean refuses control bytes, which could end the paste early and turn the rest into keystrokes.
func (m Message) clean() (string, error) {
	if len(m.Text) > MaxPrompt {
		return "", fmt.Errorf("the prompt is %d bytes long, and the limit is %d", len(m.Text), MaxPrompt)
	}
	text := strings.ReplaceAll(m.Text, "\r\n", "\n")
	for offset, char := range text {
		invalid := char == utf8.RuneError && !strings.HasPrefix(text[offset:], "\ufffd")
		if invalid || unicode.IsControl(char) && char != '\n' && char != '\t' {
			what := fmt.Sprintf("the control character %U", char)
			if invalid {
				what = "a byte that is not UTF-8"
			}
			return "", fmt.Errorf("line %d of the prompt holds %s", 1+strings.Count(text[:offset], "\n"), what)
		}
	}
	if strings.TrimFunc(text, isUnseen) == "" {
		return "", errors.New("the prompt is empty")
	}
	return text, nil
}

func isUnseen(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// looksLikeCommand reports whether some engine would take text for a shell line or a command of its own.
func looksLikeCommand(text string) bool {
	return strings.IndexAny(strings.TrimLeftFunc(text, isUnseen), "!/") == 0
}

// guard returns what has to go around text for this engine to take it as text.
func guard(text string, raw bool, guards []profile.Guard) (prefix, suffix string, space bool) {
	// Engines drop invisible characters before they look for a command.
	seen := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.Is(unicode.Cf, r) })
	for _, g := range guards {
		if g.Match.Match(seen) {
			if !raw && prefix == "" {
				prefix = g.Prefix
			}
			suffix += g.Suffix
			space = space || g.Space
		}
	}
	return prefix, suffix, space
}

// longestPath is the longest text that is taken for a path. A longer first piece would become a chip.
const longestPath = 150

// splitPath cuts a text that could be a file's path into two pieces that are none. Any other has no tail.
func splitPath(text string) (head, tail string) {
	last := text[strings.LastIndexAny(text, " /")+1:]
	isPath := strings.Contains(strings.Trim(last, "."), ".") || strings.Contains(text, "/") && !strings.Contains(text, " ")
	if !isPath || len(text) > longestPath || strings.Contains(text, "\n") {
		return text, ""
	}
	// The head must not end in a folder's name, or in a whole extension.
	head = strings.TrimRight(text, `'" /`)
	_, size := utf8.DecodeLastRuneInString(head)
	head = strings.TrimRight(head[:len(head)-size], "./")
	if head == "" {
		return text, ""
	}
	return head, text[len(head):]
}

// checkUnbracketed refuses what a program without bracketed paste would split or cut short.
func checkUnbracketed(text string) error {
	if strings.Contains(text, "\n") || len(text) > longestTypedLine {
		return fmt.Errorf(
			"the program is not known to take a bracketed paste, so it could split several lines or cut one of over %d bytes; "+
				"send it raw, or set paste.bracketed in its profile",
			longestTypedLine,
		)
	}
	return nil
}

// fingerprint keeps what every engine shows faithfully of a text, however it is
// wrapped, and whatever becomes of its tabs, accents and emoji.
func fingerprint(text string) string {
	return strings.Map(func(r rune) rune {
		if r > ' ' && r <= '~' || unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFC.String(text))
}

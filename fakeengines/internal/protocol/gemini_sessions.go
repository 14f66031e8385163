package protocol

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tmuxsim/tmuxsim/fakeengines/internal/config"
)

// userRows returns the rows of a chat file that hold the user's messages.
func userRows(data []byte) (rows []any) {
	for line := range bytes.Lines(data) {
		if row, _ := config.Parse(line, config.JSON); config.Text(row, "type") == "user" { // a torn row is none
			rows = append(rows, row)
		}
	}
	return rows
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// Find implements Finder, for a conversation's number in --list-sessions.
func (g *gemini) Find(word string) string {
	chats := g.chats()
	if n, err := strconv.Atoi(word); err == nil && 1 <= n && n <= len(chats) {
		return chats[n-1].SessionID
	}
	return ""
}

func (g *gemini) listSessions() string {
	chats := g.chats()
	if chats == nil {
		return "No previous sessions found for this project.\n"
	}
	text := fmt.Sprintf("\nAvailable sessions for this project (%d):\n", len(chats))
	for i, chat := range chats {
		// The first of the user's rows is the engine's own context.
		prompt := config.Text(userRows(g.read(chat.file)), "1", "content", "0", "text")
		text += fmt.Sprintf("  %d. %.100s (Just now) [%s]\n", i+1, firstLine(prompt), chat.SessionID)
	}
	return text
}

func (q *qwen) listSessions() string {
	var firsts []any // the first prompt of each conversation
	for _, id := range q.stems(q.chats(), ".jsonl") {
		if rows := userRows(q.read(q.chat(id))); rows != nil {
			firsts = append(firsts, rows[0])
		}
	}
	slices.SortStableFunc(firsts, func(a, b any) int {
		return strings.Compare(config.Text(b, "timestamp"), config.Text(a, "timestamp"))
	})
	var rows, objects string
	for _, first := range atMost(firsts, cmp.Or(q.Value("--limit"), "20")) {
		id := config.Text(first, "sessionId")
		began := config.Text(first, "timestamp")
		branch := config.Text(first, "gitBranch")
		prompt := config.Text(first, "message", "parts", "0", "text")
		title := fmt.Sprintf("%.24s", firstLine(prompt))
		rows += row(id, fmt.Sprintf("%.16s", strings.Replace(began, "T", " ", 1)), title, branch, title)
		objects += string(encode(object{
			"sessionId":   id,
			"startTime":   began,
			"prompt":      prompt,
			"gitBranch":   branch,
			"customTitle": nil,
			"filePath":    q.chat(id),
			"cwd":         q.cwd(),
		}))
	}
	if q.Value("--json") != "" {
		return objects
	}
	return cmp.Or(table(row("SESSION ID", "STARTED", "TITLE", "BRANCH", "PROMPT"), rows), "No sessions found.\n")
}

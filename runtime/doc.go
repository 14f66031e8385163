// Package runtime runs AI coding CLIs ("engines") in tmux, and confirms each
// step by looking: spawn, readiness, injection, respawn and close.
//
// Every operation succeeds, fails, or ends unknown. Unknown is never rounded to
// either of the others. An error is an [*Error], which also says whether the
// change was made, and carries tmux's own words and the last screen.
//
// Agents are kept in a registry on disk, so any process can adopt them with
// [Runtime.Agent]. Everything here is safe for concurrent use, also across processes.
//
// It needs tmux 3.2 or later and /bin/sh. On Windows it reaches both through WSL.
package runtime

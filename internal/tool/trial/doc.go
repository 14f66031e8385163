// Package trial runs someone else's program once in a sandbox, and judges the journal by what its calm runs did.
// It is the scenario command `trial`. Package hunt decides which trials to run.
//
//	command.go  the command, and what it gives back
//	copy.go     the private copy of the caller's directory
//	process.go  running the program within limits
//	story.go    the journal, read as agents with their prompts
//	wording.go  telling what is steady in a text from what varies
//	calm.go     what the calm runs have in common
//	rules.go    the rules
//	altered.go  which prompt took a missing one's place
//	unasked.go  keys that answered a dialog, and the race that excuses one
//	left.go     what is left running, and strangers' panes
//	loan.go     lending the sandbox to a test's fixture
package trial

// Package conformance compares the fake with real tmux. It is all tests.
//
// A case has no expected values. Real tmux's answers are recorded with
//
//	go test ./faketmux/internal/conformance -run TestCases -record
//
// and replayed with no tmux installed. In testdata/cases, a NAME.sh is a shell
// script that uses testdata/lib.sh, and runs on real processes. A NAME.calls is
// a tmux command line on each line, and runs in memory. A case whose
// first line starts "# Linux only: " is skipped elsewhere.
//
// TestRandomCalls makes such calls up, and shrinks any that get different
// answers into a case.
package conformance

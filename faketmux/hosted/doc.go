// Package hosted runs the fake tmux under tmuxsim's own rig: on a simulated machine, or as a sandbox's tmux.
//
// It is no part of the API, and may change in any release. It lies outside internal/ only because Go lets nothing
// else reach both the rig and the fake's own packages. Other programs use package faketmux.
package hosted

// Command tmuxsim tests code that runs AI coding CLIs in tmux. By other names,
// the same binary is the fake tmux and the fake engines.
package main

import "os"

func main() { os.Exit(execute(os.Args[1:])) }

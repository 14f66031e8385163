package version

import "fmt"

// CheckFormat refuses a file whose first line gives a newer format than this release reads.
func CheckFormat(file string, format, current int) error {
	if format > current {
		return fmt.Errorf("%s:1: written in format %d by a newer release; this one reads format %d", file, format, current)
	}
	return nil
}

package yamlfile

import (
	"path/filepath"
	"strings"
)

// IsName reports whether a word names a YAML file, where it could also name something built in.
func IsName(word string) bool {
	extension := strings.ToLower(filepath.Ext(word))
	return extension == ".yaml" || extension == ".yml"
}

// Package textfile reads text files as people really save them.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Read returns the cleaned text of a file of at most limit bytes.
func Read(path string, limit int64) ([]byte, error) {
	data, err := ReadRaw(path, limit)
	if err != nil {
		return nil, err
	}
	return Clean(path, data)
}

// ReadFrom is Read for an open stream, which errors call name.
func ReadFrom(name string, r io.Reader, limit int64) ([]byte, error) {
	data, err := atMost(name, r, limit)
	if err != nil {
		return nil, err
	}
	return Clean(name, data)
}

// ReadRaw is Read with no cleaning.
func ReadRaw(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return atMost(path, f, limit)
}

func atMost(name string, r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, TooLarge(name, limit)
	}
	return data, err
}

// TooLarge is the refusal of a file of more than limit bytes.
func TooLarge(name string, limit int64) error {
	return fmt.Errorf("%s: larger than the limit of %d bytes", name, limit)
}

// Clean returns a file's bytes as UTF-8 with no byte order mark and LF line ends. It
// refuses other encodings, because guessing one would change the text silently.
func Clean(name string, raw []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if lost := []byte(string(utf8.RuneError)); bytes.HasSuffix(data, lost) && !bytes.HasSuffix(raw, lost) {
		return nil, fmt.Errorf("%s: UTF-16 text that ends in the middle of a character", name)
	}
	if bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 {
		return data, nil
	}
	line := 0
	for text := range bytes.Lines(data) {
		line++
		if bytes.IndexByte(text, 0) >= 0 {
			return nil, fmt.Errorf(
				"%s:%d: a NUL byte: the file is binary, or UTF-16 with no byte order mark; save it as UTF-8",
				name, line)
		}
		if !utf8.Valid(text) {
			break
		}
	}
	return nil, fmt.Errorf("%s:%d: not valid UTF-8; save the file as UTF-8", name, line)
}

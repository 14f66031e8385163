// Package textfile reads text files as people really save them.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"unicode/utf16"
	"unicode/utf8"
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

// Clean returns data as UTF-8 with no byte order mark and LF line ends. It
// refuses other encodings, because guessing one would change the text silently.
func Clean(name string, data []byte) ([]byte, error) {
	data, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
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

func decode(data []byte) ([]byte, error) {
	var order binary.ByteOrder
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		order = binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		order = binary.BigEndian
	default:
		return bytes.TrimPrefix(data, []byte("\ufeff")), nil
	}
	if len(data)%2 != 0 {
		return nil, errors.New("UTF-16 text that ends in the middle of a character")
	}
	units := make([]uint16, len(data)/2-1)
	for i := range units {
		units[i] = order.Uint16(data[2+2*i:])
	}
	return []byte(string(utf16.Decode(units))), nil
}

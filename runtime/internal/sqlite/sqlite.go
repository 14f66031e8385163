// Package sqlite reads the last rows of a table in an SQLite database that another process is writing.
//
// It follows https://www.sqlite.org/fileformat2.html, and reads through a function of the caller's,
// so it works on any host. It takes no lock and writes nothing. A reading is good only if
// [DB.Refresh] reports no change after it.
package sqlite

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
)

// A ReadFunc returns at most limit bytes of a file from offset on, and the file's size.
type ReadFunc func(path string, offset int64, limit int) ([]byte, int64, error)

// ErrDamaged is a file that is no database, or a page that was being rewritten.
var ErrDamaged = errors.New("the database is damaged")

const (
	headerSize      = 100
	walHeaderSize   = 32
	frameHeaderSize = 24
	// framesPerRead bounds how much of the log is in memory at once.
	framesPerRead = 256
)

// A DB is a database as of its last Refresh.
type DB struct {
	path string
	read ReadFunc

	header   []byte // of the main file, whose counter changes with each write that bypasses the log
	pageSize int
	usable   int // the bytes of a page that hold data

	walHeader []byte           // its salts change when the log starts again
	walEnd    int64            // just after the last frame that ends a transaction
	walSum    [2]uint32        // the checksum there
	inWAL     map[uint32]int64 // where the log holds each page's newest version
}

// Open returns a DB that has read nothing yet.
func Open(path string, read ReadFunc) *DB { return &DB{path: path, read: read} }

// Refresh takes in what was committed since the last call, and reports whether there was anything.
func (db *DB) Refresh() (changed bool, err error) {
	header, _, err := db.read(db.path, 0, headerSize)
	if err != nil {
		return false, err
	}
	if len(header) < headerSize || !bytes.HasPrefix(header, []byte("SQLite format 3\x00")) {
		return false, ErrDamaged
	}
	db.pageSize = int(binary.BigEndian.Uint16(header[16:]))
	if db.pageSize == 1 {
		db.pageSize = 1 << 16
	}
	db.usable = db.pageSize - int(header[20])
	if db.usable < 480 {
		return false, ErrDamaged
	}
	walHeader, _, err := db.read(db.path+"-wal", 0, walHeaderSize)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	changed = !bytes.Equal(header, db.header) || !bytes.Equal(walHeader, db.walHeader)
	db.header = header
	if !bytes.Equal(walHeader, db.walHeader) {
		db.walHeader = walHeader
		db.walEnd = walHeaderSize
		db.inWAL = map[uint32]int64{}
		db.walSum = db.checksum([2]uint32{}, walHeader[:min(len(walHeader), walHeaderSize-8)])
	}
	if len(walHeader) < walHeaderSize {
		return changed, nil
	}
	before := db.walEnd
	err = db.readFrames()
	return changed || db.walEnd != before, err
}

// readFrames follows the log until a frame is torn, or is left over from an earlier log.
func (db *DB) readFrames() error {
	frameSize := frameHeaderSize + db.pageSize
	sum := db.walSum
	uncommitted := map[uint32]int64{}
	offset := db.walEnd
	for count := 1; ; count = framesPerRead { // most often there is no new frame
		frames, _, err := db.read(db.path+"-wal", offset, count*frameSize)
		if err != nil || len(frames) < frameSize {
			return err
		}
		for ; len(frames) >= frameSize; frames = frames[frameSize:] {
			sum = db.checksum(db.checksum(sum, frames[:8]), frames[frameHeaderSize:frameSize])
			stored := [2]uint32{binary.BigEndian.Uint32(frames[16:]), binary.BigEndian.Uint32(frames[20:])}
			if !bytes.Equal(frames[8:16], db.walHeader[16:24]) || sum != stored {
				return nil
			}
			uncommitted[binary.BigEndian.Uint32(frames)] = offset + frameHeaderSize
			offset += int64(frameSize)
			if commits := binary.BigEndian.Uint32(frames[4:]) != 0; commits {
				for page, at := range uncommitted {
					db.inWAL[page] = at
				}
				clear(uncommitted)
				db.walEnd = offset
				db.walSum = sum
			}
		}
	}
}

// checksum carries the log's running sum on, in the byte order that the log's magic number names.
func (db *DB) checksum(sum [2]uint32, data []byte) [2]uint32 {
	var order binary.ByteOrder = binary.LittleEndian
	if len(db.walHeader) > 3 && db.walHeader[3]&1 == 1 {
		order = binary.BigEndian
	}
	for ; len(data) >= 8; data = data[8:] {
		sum[0] += order.Uint32(data) + sum[1]
		sum[1] += order.Uint32(data[4:]) + sum[0]
	}
	return sum
}

func (db *DB) page(number uint32) ([]byte, error) {
	path := db.path
	offset := (int64(number) - 1) * int64(db.pageSize)
	if at, logged := db.inWAL[number]; logged {
		path += "-wal"
		offset = at
	}
	if number == 0 {
		return nil, ErrDamaged
	}
	data, _, err := db.read(path, offset, db.usable)
	if err == nil && len(data) < db.usable {
		return nil, fmt.Errorf("%w: page %d is cut short", ErrDamaged, number)
	}
	return data, err
}

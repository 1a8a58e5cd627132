// Package logs keeps a process's output as records, and turns records into what kubectl shows.
// A record is one line: the time, F for the end of a line of output or P for a part of one, and the text.
package logs

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"time"
)

const (
	timeFormat = "2006-01-02T15:04:05.000000000Z"
	tagAt      = len(timeFormat) + 1
	textAt     = tagAt + 2
	// longestText keeps a record within a bufio.Scanner's buffer.
	longestText = 16 << 10
)

// Encode returns the records for a piece of output.
func Encode(at time.Time, output []byte) []byte {
	var records []byte
	for line := range bytes.Lines(output) {
		for len(line) > 0 {
			size := min(len(line), longestText)
			text, whole := bytes.CutSuffix(line[:size], []byte("\n"))
			tag := " P "
			if whole {
				tag = " F "
			}
			records = append(at.UTC().AppendFormat(records, timeFormat), tag...)
			records = append(append(records, text...), '\n')
			line = line[size:]
		}
	}
	return records
}

// LastLines returns the records of the last n lines of output, or all if n is negative.
func LastLines(records []byte, n int) []byte {
	if n < 0 {
		return records
	}
	start := len(records)
	for start > 0 {
		before := bytes.LastIndexByte(records[:start-1], '\n') + 1
		if start == len(records) || start-before > textAt && records[before+tagAt] == 'F' {
			if n--; n < 0 {
				break
			}
		}
		start = before
	}
	return records[start:]
}

// LastBytes returns the last whole records that fit in size, after a line that says so if any are left out.
func LastBytes(records []byte, size int) []byte {
	if len(records) <= size {
		return records
	}
	_, kept, _ := bytes.Cut(records[len(records)-size-1:], []byte("\n"))
	at, _ := time.Parse(timeFormat, string(kept[:min(len(kept), len(timeFormat))])) // Any time will do.
	return append(Encode(at, []byte("[ackord: earlier output was not kept]\n")), kept...)
}

// View says how records are shown.
type View struct {
	Since      time.Time
	Timestamps bool
	// LimitBytes is no limit if it is zero.
	LimitBytes int
}

// Render writes the output that the records hold, as they arrive.
func (v View) Render(output io.Writer, records io.Reader) (err error) {
	w := bufio.NewWriter(output)
	defer func() { err = cmp.Or(err, w.Flush()) }()
	left, atLineStart := math.MaxInt, true
	if v.LimitBytes > 0 {
		left = v.LimitBytes
	}
	reader := bufio.NewReaderSize(records, 2*longestText)
	for left > 0 {
		if reader.Buffered() == 0 {
			if err := w.Flush(); err != nil {
				return err
			}
		}
		record, err := reader.ReadSlice('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(record) <= textAt {
			continue
		}
		if at, err := time.Parse(timeFormat, string(record[:tagAt-1])); err != nil || at.Before(v.Since) {
			continue
		}
		text, whole := record[textAt:], record[tagAt] == 'F'
		if !whole {
			text = text[:len(text)-1]
		}
		if v.Timestamps && atLineStart {
			text = append(bytes.Clone(record[:tagAt]), text...)
		}
		written, err := w.Write(text[:min(len(text), left)])
		if err != nil {
			return err
		}
		left, atLineStart = left-written, whole
	}
	return nil
}

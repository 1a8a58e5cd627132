package logs

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"
)

// File holds the output of one run: between one and two times its segment size of the latest records.
type File struct {
	dir         string
	segmentSize int64

	mu       sync.Mutex
	segments []segment
	end      int64
	finished bool
	changed  chan struct{}
}

// A segment is a file with no name, so it is gone once it is closed. start counts from the run's first record.
type segment struct {
	file  *os.File
	start int64
}

// NewFile returns an empty log, which keeps its records in dir.
func NewFile(dir string, segmentSize int64) *File {
	return &File{dir: dir, segmentSize: segmentSize, changed: make(chan struct{})}
}

// Write records output with the present time.
func (f *File) Write(output []byte) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.segments) == 0 || f.end-f.segments[len(f.segments)-1].start >= f.segmentSize {
		if err := f.rotate(); err != nil {
			return 0, err
		}
	}
	last, records := f.segments[len(f.segments)-1], Encode(time.Now(), output)
	if _, err := last.file.WriteAt(records, f.end-last.start); err != nil {
		return 0, err
	}
	f.end += int64(len(records))
	f.announce()
	return len(output), nil
}

func (f *File) rotate() error {
	file, err := os.CreateTemp(f.dir, "log")
	if err != nil {
		return err
	}
	if f.segments = append(f.segments, segment{file, f.end}); len(f.segments) > 2 {
		f.segments[0].file.Close()
		f.segments = f.segments[1:]
	}
	return os.Remove(file.Name())
}

func (f *File) announce() {
	close(f.changed)
	f.changed = make(chan struct{})
}

// Finish tells those who follow the log that nothing more will come.
func (f *File) Finish() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.finished = true
	f.announce()
}

// Discard frees the records of a finished log.
func (f *File) Discard() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, s := range f.segments {
		s.file.Close()
	}
	f.segments = nil
}

// Copy writes what choose picks of the records so far. With follow, it then writes new ones until the run ends.
func (f *File) Copy(ctx context.Context, w io.Writer, choose func([]byte) []byte, follow bool) error {
	records, end, changed, err := f.readFrom(0)
	records = choose(records)
	for err == nil {
		if _, err = w.Write(records); err != nil || !follow || changed == nil {
			break
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-changed:
		}
		records, end, changed, err = f.readFrom(end)
	}
	return err
}

// readFrom returns no channel if the log is finished.
func (f *File) readFrom(offset int64) (records []byte, end int64, changed <-chan struct{}, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for i, s := range f.segments {
		from, to := max(offset, s.start), f.end
		if i+1 < len(f.segments) {
			to = f.segments[i+1].start
		}
		if from < to {
			part := make([]byte, to-from)
			_, readErr := s.file.ReadAt(part, from-s.start)
			records, err = append(records, part...), errors.Join(err, readErr)
		}
	}
	if !f.finished {
		changed = f.changed
	}
	return records, f.end, changed, err
}

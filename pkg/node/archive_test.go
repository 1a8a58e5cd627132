package node

import (
	"crypto/rand"
	"errors"
	"io"
	"testing"
)

func TestALogThatDoesNotCompressIsGivenUpEarlyAndFitsAtItsOwnSize(t *testing.T) {
	if _, err := compress(rand.Reader, archiveSize); !errors.Is(err, errTooLong) {
		t.Errorf("an endless log gives %v", err)
	}
	if _, err := compress(io.LimitReader(rand.Reader, archiveSize+archiveSlack), archiveSize+2*archiveSlack); err != nil {
		t.Error(err)
	}
}

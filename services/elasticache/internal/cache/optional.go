package cache

import (
	"errors"
	"net/http"

	"github.com/ackord/ackord/pkg/runtime/parts"
)

// Optional drops the error of a read that only informs, if AWS refuses the read or the server fails at it.
// A reply that is lost or garbled is still an error.
func Optional(err error) error {
	reply, replied := errors.AsType[interface {
		error
		HTTPStatusCode() int
	}](err)
	if parts.FromAWS(err) || replied && reply.HTTPStatusCode() >= http.StatusInternalServerError {
		return nil
	}
	return err
}

package document

import smithyjson "github.com/aws/smithy-go/document/json"

type Interface interface {
	MarshalSmithyDocument() ([]byte, error)
}

type lazy struct{ value any }

func (l *lazy) MarshalSmithyDocument() ([]byte, error) {
	return smithyjson.NewEncoder().Encode(l.value)
}

func NewLazyDocument(value any) Interface { return &lazy{value} }

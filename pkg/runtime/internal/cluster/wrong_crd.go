package cluster

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/crds"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
)

// mustStayUnwritten reports whether, under the wrong CRD, even a condition would do harm. Any write makes
// the pruning of spec final, and an object that ACK wrote last may still be ACK's to look after.
func (o *Object) mustStayUnwritten(ctx context.Context) bool {
	if _, ours := o.Latest().GetAnnotations()[annotation.Managed]; !ours && record.IsFinalized(o.Latest()) {
		return true
	}
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(o.Latest().GroupVersionKind())
	return o.Live.Get(ctx, client.ObjectKeyFromObject(o.Latest()), live) != nil || crds.HidesSpec(live)
}

func (o *Object) isUnderWrongCRD() bool {
	unfit, known := errors.AsType[*crds.UnfitError](o.WrongCRD)
	return o.WrongCRD != nil && (!known || unfit.Affects(o.Latest()))
}

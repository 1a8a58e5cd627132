package request

import (
	"errors"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/ackord/ackord/pkg/runtime/internal/annotation"
	"github.com/ackord/ackord/pkg/runtime/internal/placement"
	"github.com/ackord/ackord/pkg/runtime/internal/record"
	"github.com/ackord/ackord/pkg/runtime/internal/substitution"
	"github.com/ackord/ackord/pkg/runtime/internal/tree"
)

// Review makes those of a pass's checks that need nothing but the object, for the admission webhook.
// stored is the version whose status counts; nil for a new object.
func (p Parser) Review(object, stored *unstructured.Unstructured) (faults, warnings []string) {
	// A wrong name is only warned of, even where it would hold the controller back.
	found := annotation.ParseValues(object, p.Service, p.Kind).Faults
	rec := &record.Record{}
	if stored != nil {
		// A status that cannot be read is the controller's to report.
		if read, err := record.Read(stored, p.Kind); err == nil && read.MayExist() {
			rec, found.Adoption = read, nil
		}
	}
	subject := placement.Subject{Kind: object.GroupVersionKind(), Object: object, Namespace: &metav1.ObjectMeta{}}
	_, regionFault := subject.Region(p.Options.Region)
	template, templateFault := substitution.Parse(p.Kind, tree.Of(object))
	// With no values, the strings that use a name are left to the controller.
	written, _ := template.Expand(nil)
	_, tagsFault := p.wantedTags(object, written.Object, annotation.IsReadOnly(object, p.Kind), rec)
	faults = messages(found.Mode, found.DeletionPolicy, found.ForceDelete, found.Deletion, found.Spec, found.Adoption,
		regionFault, subject.CheckAnnotations(), templateFault, tagsFault)
	faults = append(faults, messages(documentFaults(p.Kind, written.Object)...)...)
	warnings = annotation.Parse(object, p.Service, p.Kind).Unknown
	for _, err := range p.Kinds().Check(template) {
		// The webhook's Lambda form does not know the administrator's extra kinds.
		if errors.Is(err, substitution.ErrUnknownKind) {
			warnings = append(warnings, err.Error())
		} else {
			faults = append(faults, err.Error())
		}
	}
	return faults, warnings
}

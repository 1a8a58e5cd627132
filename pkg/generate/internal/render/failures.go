package render

import (
	"fmt"
	"regexp"

	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

var failureList = regexp.MustCompile(`^(Unsuccessful|Unprocessed|Failed)`)

// failures is the list in which a successful reply reports what failed.
type failures struct {
	// Cause is an expression for what explains the first item, and Code and Message draw on it as cause.
	List, Cause, Code, Message string
}

// Failures returns nil if the reply has no such list.
func (o operation) Failures() *failures {
	if o.Undescribed != nil {
		return nil
	}
	for _, list := range o.Operation.Output.Members {
		if !failureList.MatchString(list.Name) || list.Shape.Kind != model.List {
			continue
		}
		holder, cause, prefix := list.Shape.Elem, "output."+list.Name+"[0]", "Error"
		if inner := holder.Member("Error"); inner != nil {
			holder, cause, prefix = inner.Shape, "convert.Value("+cause+".Error)", ""
		}
		code, message := holder.Member(prefix+"Code"), holder.Member(prefix+"Message")
		if code == nil || message == nil || !message.Pointer {
			continue
		}
		found := &failures{List: list.Name, Cause: cause, Code: "cause." + code.Name, Message: "cause." + message.Name}
		switch code.Shape.Kind {
		case model.String:
			return found
		case model.Enum:
			found.Code = "new(string(" + found.Code + "))"
			return found
		}
	}
	return nil
}

// addUndescribed says how a read judges the resources that its reply leaves out.
func (c *converters) addUndescribed(o *operation) {
	if o.Undescribed == nil {
		return
	}
	o.Reason = plain(c.readValue("failure", *o.Undescribed.Reason, api.Text))
	format, values := o.Operation.Name+" reports the failure %s", "reason"
	if detail := o.Undescribed.Detail; detail != nil {
		format, values = format+": %s", values+", "+plain(c.readValue("failure", *detail, api.Text))
	}
	o.FailedRead = fmt.Sprintf("fmt.Errorf(%q, %s)", format, values)
}

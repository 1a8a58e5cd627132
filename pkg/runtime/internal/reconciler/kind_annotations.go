package reconciler

import "fmt"

// kindAnnotations returns the valid values of the annotations that the kind's hooks read, and a fault if there is one.
func (p *pass) kindAnnotations() (values map[string]string, err error) {
	values = map[string]string{}
	for _, annotation := range p.kind.Annotations {
		name := p.Service.Group() + "/" + annotation.Name
		switch value, set := p.object.GetAnnotations()[name]; {
		case !set:
		case annotation.Boolean && value != "true" && value != "false":
			err = fmt.Errorf(`%s is %q, and must be "true" or "false"; nothing is deleted until it is`, name, value)
		case value == "":
			err = fmt.Errorf("%s is empty; nothing is deleted until it has a value or is removed", name)
		default:
			values[annotation.Name] = value
		}
	}
	return values, err
}

package bind

import (
	"cmp"
	"strings"

	"github.com/ackord/ackord/internal/suggest"
	"github.com/ackord/ackord/pkg/generate/internal/api"
	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
)

// SDKPath leads through SDK shapes. With no segments, it is the shape that it starts from.
type SDKPath struct {
	Root     *model.Shape
	Segments []Segment
}

// Segment is a member, perhaps followed by a way into its list or map.
type Segment struct {
	Member *model.Member
	// Index is "", "[]" for each item, or "[0]" for the first.
	Index string
	Key   string
}

// Shape returns the shape of one value at the path's end.
func (p SDKPath) Shape() *model.Shape {
	if len(p.Segments) == 0 {
		return p.Root
	}
	last := p.Segments[len(p.Segments)-1]
	if last.Index != "" || last.Key != "" {
		return last.Member.Shape.Elem
	}
	return last.Member.Shape
}

// String spells the path as config does.
func (p SDKPath) String() string {
	var steps []string
	for _, segment := range p.Segments {
		if steps = append(steps, segment.Member.Name+segment.Index); segment.Key != "" {
			steps = append(steps, segment.Key)
		}
	}
	return cmp.Or(strings.Join(steps, "."), ".")
}

// Each counts the lists that a path passes through item by item.
func (p SDKPath) Each() int {
	count := 0
	for _, segment := range p.Segments {
		if segment.Index == "[]" {
			count++
		}
	}
	return count
}

// Wrapper returns the struct around the list in a path such as DistributionList.Items[]; nil for any other path.
func (p SDKPath) Wrapper() *model.Member {
	if len(p.Segments) == 2 && p.Segments[0].Index == "" && p.Segments[0].Member.Pointer && p.Segments[1].Index == "[]" {
		return p.Segments[0].Member
	}
	return nil
}

func (p SDKPath) is(member *model.Member) bool {
	return len(p.Segments) == 1 && p.Segments[0] == Segment{Member: member}
}

// MemberPath returns the path of one member of a shape.
func MemberPath(root *model.Shape, member *model.Member) SDKPath {
	return SDKPath{Root: root, Segments: []Segment{{Member: member}}}
}

// sdkPath parses a path such as Reservations[0].Instances[].InstanceId or Attributes.Policy.
// A lone dot is the root itself.
func sdkPath(root *model.Shape, text string, pos config.Pos) (SDKPath, error) {
	path := SDKPath{Root: root}
	if text == "." {
		return path, nil
	}
	for segment := range strings.SplitSeq(text, ".") {
		name, index := cutIndex(segment)
		shape, last := path.Shape(), len(path.Segments)-1
		if shape.Kind == model.Map && index == "" && path.Segments[last].Member.Shape == shape {
			path.Segments[last].Key = name
			continue
		}
		if shape.Kind != model.Struct {
			return path, pos.Errorf("%s: what comes before %q is a %s, not a struct", text, name, shape.Kind)
		}
		member := shape.Member(name)
		if member == nil {
			return path, pos.Errorf("%s has no member %q%s", shape.Name, name, suggest.Hint(name, api.MemberNames(shape)))
		}
		if index != "" && (member.Shape.Kind != model.List || member.Shape.ElemPointer) {
			return path, pos.Errorf("%s: %s is not a list", text, name)
		}
		path.Segments = append(path.Segments, Segment{Member: member, Index: index})
	}
	return path, nil
}

func cutIndex(segment string) (name, index string) {
	for _, index := range []string{"[]", "[0]"} {
		if name, ok := strings.CutSuffix(segment, index); ok {
			return name, index
		}
	}
	return segment, ""
}

func inputPath(input *model.Shape, text string, pos config.Pos) (SDKPath, error) {
	path, err := sdkPath(input, text, pos)
	if err == nil && (len(path.Segments) == 0 || path.Segments[len(path.Segments)-1].Index != "") {
		err = pos.Errorf("%s must end in a member's name", text)
	}
	return path, err
}

package infer

import (
	"regexp"
	"strings"

	"github.com/ackord/ackord/pkg/generate/internal/config"
	"github.com/ackord/ackord/pkg/generate/internal/model"
	"github.com/ackord/ackord/pkg/generate/internal/naming"
	"github.com/ackord/ackord/pkg/names"
)

var onlyToUpdate = regexp.MustCompile(`(?i)\b(if|when) you('re| are) updating\b|\bomit this \w+ to create\b`)

// inferAssignedID takes out of spec the id that a Put makes up, and takes only to change a resource that exists.
// Without the id the Put is a plain create, and with it an update.
func inferAssignedID(g *guess) {
	if g.create == nil || g.read == nil || !strings.HasPrefix(g.create.Name, "Put") || !g.choosesFields() {
		return
	}
	for _, member := range g.create.Input.Members {
		how, _, own := g.noun.OwnKey(member.Name)
		name := names.JSON(member.Name)
		madeUp := own && how == naming.ByID && !member.Required && onlyToUpdate.MatchString(member.Doc) &&
			member.Shape.Kind == model.String && g.created.Path.Shape().Member(member.Name) != nil
		if !madeUp || g.had("spec."+name) || g.written.Pos.Mentions("spec."+name) || g.isSpokenFor(member.Name) ||
			g.resource.Path.Shape().Member(member.Name) == nil {
			continue
		}
		g.omit(member.Name, "AWS makes it up, and takes it only to change a resource that exists")
		g.setField("status."+name, "from", "AWS makes it up", func(f *config.Field) { f.From = g.readPath(member.Name) })
		g.putsByID = true
	}
}

// readPath returns the path by which a field is added from a member of the read's resource.
func (g *guess) readPath(member string) string {
	if resource := g.config.Read.Resource; resource != "" && resource != "." {
		return g.read.Name + "." + resource + "." + member
	}
	return g.read.Name + "." + member
}

package suite

import "time"

// RenameAndRestore makes a store that its spec names, renames its object, and then brings that back with no status.
// The store must stay the object's, with no write to AWS but tags.
func (s *Simulation) RenameAndRestore(kind, spec string) {
	s.T.Helper()
	first := s.MakeReady(kind, "first", spec)
	since := time.Now()
	second := s.Make(kind, "second", spec)
	s.WaitTerminal(second, "")
	s.DeleteAndWait(first)
	s.WaitReady(second)
	s.Abandon(second)
	restored := s.MakeReady(kind, "second", spec)
	Want(s.T, "the ARN", *restored.ARN(), *first.ARN())
	WantOnlyTagsAdded(s.T, s.AWS, since)
}

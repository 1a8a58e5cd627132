package render

// orFindByToken names the function that runs the create of a kind with a search by token.
const orFindByToken = "createOrFindByToken"

// tokenSearch is what the template of that function sees.
type tokenSearch struct{ Name, Create, Refusals, List string }

// CreateOrFind returns nil for a kind with no search by token.
func (p *kindPackage) CreateOrFind() *tokenSearch {
	search := p.TokenSearch
	if search == nil {
		return nil
	}
	return &tokenSearch{orFindByToken, p.run(p.Create), quoteAll(search.Refusals), p.functions[search.List]}
}

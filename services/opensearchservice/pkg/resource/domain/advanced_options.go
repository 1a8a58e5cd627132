package domain

// overrideVersion is an option that AWS sets by itself, as in an upgrade, and that many versions report but refuse.
const overrideVersion = "override_main_response_version"

// explicitIndex protects: while it is true, a request's body can name an index that the policy denies by its URL.
const explicitIndex = "rest.action.multi.allow_explicit_index"

// initialValue returns what an advanced option is until it is set; empty if that is not known.
func initialValue(option string) string {
	return map[string]string{
		"indices.fielddata.cache.size":        "20",
		"indices.query.bool.max_clause_count": "1024",
		explicitIndex:                         "true",
		overrideVersion:                       "false",
	}[option]
}

// chosenOptions returns AWS's options without those that it added, and with the wanted ones that it takes as read.
// An option that is not wanted is reset if it shows here.
func chosenOptions(reported, wanted map[string]string) map[string]string {
	chosen := map[string]string{}
	for option, value := range wanted {
		if have, shown := reported[option]; shown && have != "" {
			chosen[option] = have
		} else if value == "" || value == initialValue(option) {
			chosen[option] = value
		}
	}
	for option, value := range reported {
		resets := option != overrideVersion && option != explicitIndex
		if initial := initialValue(option); resets && initial != "" && value != "" && value != initial {
			chosen[option] = value
		}
	}
	return chosen
}

// prepareOptions resets the options that a request no longer has, since AWS would keep them.
func prepareOptions(sent, chosen map[string]string) {
	for option := range chosen {
		if _, wanted := sent[option]; !wanted && sent != nil {
			sent[option] = initialValue(option)
		}
	}
	if sent[overrideVersion] == "false" && chosen[overrideVersion] != "true" {
		delete(sent, overrideVersion)
	}
}

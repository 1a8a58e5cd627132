package bind

// bindUnique settles by which values a second object can name a resource whose id AWS picks.
func (d *Draft) bindUnique() error {
	for _, path := range d.config.Unique {
		pos := d.pos.In("unique", path)
		if d.Named() || d.Kind.Tagging == nil {
			return pos.Errorf("unique is for a kind with tags whose id AWS picks")
		}
		place, err := d.Place(path, nil, pos)
		if err != nil {
			return err
		}
		if place.Root != Spec || len(place.Fields) != 1 {
			return pos.Errorf("%s must be a field at the top of spec", path)
		}
	}
	d.Kind.Unique = d.config.Unique
	return nil
}

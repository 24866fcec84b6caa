package meaning

func (d *draft) isMoney(r *row, c *cell) bool { return true }

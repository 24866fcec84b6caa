package font

// cursor is a position in a font program. Past the end it reads zeros and is bad.
type cursor struct {
	data []byte
	pos  int
	bad  bool
}

func (c *cursor) take(n int) []byte {
	if n < 0 || c.pos < 0 || n > len(c.data)-c.pos {
		c.bad = true
		return nil
	}
	c.pos += n
	return c.data[c.pos-n : c.pos]
}

func (c *cursor) uint(size int) (v int) {
	for _, b := range c.take(size) {
		v = v<<8 | int(b)
	}
	return v
}

// int reads a signed number.
func (c *cursor) int(size int) int {
	unused := 64 - 8*size
	return int(int64(c.uint(size)) << unused >> unused)
}

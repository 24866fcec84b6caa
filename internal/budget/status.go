package budget

// Worse gives the status of a sum of two values.
func Worse(a, b Status) Status {
	if a == Mismatch || b == Verified {
		return a
	}
	return b
}

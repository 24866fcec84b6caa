package form

// Status says how far a document bears a field out.
type Status string

// The statuses.
const (
	Verified  Status = "verified"
	Unchecked Status = "unchecked"
	Mismatch  Status = "mismatch"
)

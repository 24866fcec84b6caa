package volume

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/bits"
	"slices"

	"beleg/internal/budget"
	"beleg/internal/budget/read"
	"beleg/internal/paper/page"
)

// File is a document that may be a volume.
type File struct {
	SHA256 string
	Pages  []*page.Page
	// Doubtful is set where no name ties the file to the first, so that only arithmetic can.
	Doubtful bool
}

const (
	// MostDoubtful bounds the doubtful files, since each choice of them is tried.
	MostDoubtful = 3
	// mostPermuted is the number of volumes up to which each order is tried.
	mostPermuted = 3
	// provingSums is how many sums must hold across files that no name ties together.
	provingSums = 3
)

// volume is a file with what it gives alone.
type volume struct {
	File
	alone   budget.Checked
	outline Outline
}

// joint is volumes read as one document.
type joint struct {
	budget.Checked
	volumes []*volume
	// ends has each volume's last page.
	ends []int
	// skipped has the pages that an earlier volume has too. Read twice, a unit's table would look like a missed heading.
	skipped map[int]bool
}

// Bind reads the first file together with those of the others that prove to be volumes of its edition,
// and returns its share. It reports false if none does. Of two versions of a volume the earlier in the list is taken.
func Bind(files []File, options read.Options) (budget.Checked, bool, error) {
	var sure, doubtful []*volume
	for i, f := range files {
		v := &volume{File: f}
		alone, err := readAsOne([]*volume{v}, options)
		if err != nil {
			return budget.Checked{}, false, err
		}
		v.alone, v.outline = alone.Checked, OutlineOf(alone.Checked)
		if i > 0 && f.Doubtful {
			doubtful = append(doubtful, v)
		} else if v.fits(sure) {
			sure = append(sure, v)
		}
	}
	var best joint
	for choice := range uint(1) << len(doubtful) {
		set := slices.Clone(sure)
		for i, v := range doubtful {
			if choice>>i&1 == 1 && v.fits(set) {
				set = append(set, v)
			}
		}
		if len(set) < 2 || len(set) != len(sure)+bits.OnesCount(choice) || len(set) <= len(best.volumes) {
			continue
		}
		j, err := readInBestOrder(set, options)
		if err != nil {
			return budget.Checked{}, false, err
		}
		if j.sumsConfirmBinding() {
			best = j
		}
	}
	if best.volumes == nil {
		return budget.Checked{}, false, nil
	}
	return best.share(slices.Index(best.volumes, sure[0])), true, nil
}

func (v *volume) fits(set []*volume) bool {
	return !slices.ContainsFunc(set, func(o *volume) bool { return !v.outline.Complements(o.outline) || v.isNamesakeOf(o) })
}

// isNamesakeOf reports whether two files are evidently the budgets of two municipalities, whatever name they print.
// No sum reaches from one to the other, so the sums would not object.
func (v *volume) isNamesakeOf(o *volume) bool {
	if a, b := v.alone.Reading.Identity.Land, o.alone.Reading.Identity.Land; a != "" && b != "" && a != b {
		return true
	}
	ours, theirs := v.statements(), o.statements()
	isKameral := func(s budget.Statement) bool { return s == budget.Verwaltung || s == budget.Vermoegen }
	if len(ours) > 0 && len(theirs) > 0 && slices.ContainsFunc(ours, isKameral) != slices.ContainsFunc(theirs, isKameral) {
		return true
	}
	// Each has all units of the same statement.
	return !v.outline.Open && !o.outline.Open && slices.ContainsFunc(ours, func(s budget.Statement) bool { return slices.Contains(theirs, s) })
}

// statements lists those of the plans that the file prints for units. Measures look alike in either accounting.
func (v *volume) statements() (list []budget.Statement) {
	for _, t := range v.alone.Reading.Tables {
		if t.Unit != budget.None && t.Statement != budget.Other && t.Statement != budget.Investition && !slices.Contains(list, t.Statement) {
			list = append(list, t.Statement)
		}
	}
	return list
}

func readAsOne(volumes []*volume, options read.Options) (joint, error) {
	reader, err := read.New(options)
	if err != nil {
		return joint{}, err
	}
	j, number, firstIn := joint{volumes: volumes, skipped: map[int]bool{}}, 0, map[string]*volume{}
	for _, v := range volumes {
		for _, p := range v.Pages {
			renumbered, content := *p, pageContent(p)
			number++
			if first := cmp.Or(firstIn[content], v); first != v && content != "" {
				renumbered, j.skipped[number] = page.Page{Width: p.Width, Height: p.Height}, true
			} else {
				firstIn[content] = first
			}
			renumbered.Number = number
			reader.Add(&renumbered)
		}
		j.ends = append(j.ends, number)
	}
	j.Checked = reader.Checked()
	return j, nil
}

// readInBestOrder starts from the order that the covers suggest, and leaves it only for one that proves more.
func readInBestOrder(set []*volume, options read.Options) (best joint, err error) {
	slices.SortFunc(set, func(a, b *volume) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.firstUnit(), b.firstUnit()), cmp.Compare(a.SHA256, b.SHA256))
	})
	orders := [][]*volume{set}
	if len(set) <= mostPermuted {
		orders = permutations(set)
	}
	for _, order := range orders {
		j, err := readAsOne(order, options)
		if err != nil {
			return best, err
		}
		if best.volumes == nil || j.proven() > best.proven() {
			best = j
		}
	}
	return best, nil
}

// rank is the printed number. Without one, the volume with the Satzung comes first.
func (v *volume) rank() int {
	r := v.alone.Reading
	if slices.ContainsFunc(r.Tables, func(t budget.Table) bool { return t.Satzung != "" }) {
		return cmp.Or(r.Identity.Volume.Number, 1)
	}
	return cmp.Or(r.Identity.Volume.Number, 2)
}

func (v *volume) firstUnit() string {
	if units := v.alone.Reading.Units; len(units) > 0 {
		return units[len(units)/2].Code // The very first may be a parent that another volume began.
	}
	return ""
}

func permutations(set []*volume) (all [][]*volume) {
	if len(set) == 1 {
		return [][]*volume{set}
	}
	for i, first := range set {
		for _, rest := range permutations(slices.Concat(set[:i], set[i+1:])) {
			all = append(all, append([]*volume{first}, rest...))
		}
	}
	return all
}

func (j joint) volumeAt(number int) int {
	i, _ := slices.BinarySearch(j.ends, number)
	return i
}

// sumsConfirmBinding asks the sums that reach across volumes. A named volume stays unless they speak against it,
// and a doubtful one only if they speak for it.
func (j joint) sumsConfirmBinding() bool {
	holds, fails := make([]int, len(j.volumes)), make([]int, len(j.volumes))
	for i := range j.Proof.Sums {
		s, across := &j.Proof.Sums[i], uint64(0)
		for _, cell := range cellsOf(s) {
			if c := &j.Reading.Cells[cell]; c.Amount != 0 {
				across |= 1 << j.volumeAt(c.Page)
			}
		}
		for v := range j.volumes {
			if bits.OnesCount64(across) > 1 && across>>v&1 == 1 && s.Holds() {
				holds[v]++
			} else if bits.OnesCount64(across) > 1 && across>>v&1 == 1 {
				fails[v]++
			}
		}
	}
	for i, v := range j.volumes {
		if holds[i] < fails[i] || v.Doubtful && holds[i] < max(provingSums, 4*fails[i]) {
			return false
		}
	}
	// A misprint between two volumes leaves a few values unverified. Pages of another budget leave many.
	return 100*j.proven() >= 99*j.provenAlone()
}

func cellsOf(s *budget.Sum) []int {
	cells := make([]int, 0, len(s.Terms)+1)
	if s.Total != budget.None {
		cells = append(cells, s.Total)
	}
	for _, term := range s.Terms {
		cells = append(cells, term.Index)
	}
	return cells
}

func (j joint) binding(position int) budget.Binding {
	hash := sha256.New()
	for _, v := range j.volumes {
		hash.Write([]byte(v.SHA256))
	}
	b := budget.Binding{ID: fmt.Sprintf("%x", hash.Sum(nil)[:8]), Position: position + 1, Volumes: len(j.volumes), NoGesamtplan: j.NoGesamtplan()}
	repeated := j.repeatedTables()
	for i, leaf := range j.Proof.Leaves {
		if leaf && !repeated[j.Reading.Cells[i].Table] {
			b.Leaves++
		}
	}
	return b
}

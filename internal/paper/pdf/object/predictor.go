package object

import "errors"

var errPredictor = errors.New("a stream's predictor")

// unpredict undoes a TIFF or PNG predictor in place and returns the data's new length.
func (r *Reader) unpredict(data []byte, with Object) (int, error) {
	setting := func(key string, standard int) int {
		if o := r.Get(with, key); o.Kind == Number {
			return o.Int()
		}
		return standard
	}
	predictor := setting("Predictor", 1)
	if predictor == 1 {
		return len(data), nil
	}
	colors, bits, columns := setting("Colors", 1), setting("BitsPerComponent", 8), setting("Columns", 1)
	if colors < 1 || colors > 32 || bits < 1 || bits > 16 || columns < 1 || columns > 1<<20 {
		return 0, errPredictor
	}
	pixel, width := (colors*bits+7)/8, (colors*bits*columns+7)/8
	switch {
	case predictor >= 10:
		return unpredictPNG(data, pixel, width)
	case predictor == 2 && bits == 8:
		for i := range data {
			if i%width >= pixel {
				data[i] += data[i-pixel]
			}
		}
		return len(data), nil
	}
	return 0, errPredictor
}

// unpredictPNG handles rows of width bytes, each after one byte that names its method.
func unpredictPNG(data []byte, pixel, width int) (int, error) {
	n := 0
	for rest := data; len(rest) > 0; {
		method := rest[0]
		row := data[n : n+copy(data[n:], rest[1:min(1+width, len(rest))])]
		rest = rest[1+len(row):]
		if method == 0 { // the row is as it stands
			n += len(row)
			continue
		}
		for i := range row {
			var left, up, corner int
			if i >= pixel {
				left = int(row[i-pixel])
			}
			if n > 0 {
				up = int(data[n-width+i])
				if i >= pixel {
					corner = int(data[n-width+i-pixel])
				}
			}
			switch method {
			case 1:
				row[i] += byte(left)
			case 2:
				row[i] += byte(up)
			case 3:
				row[i] += byte((left + up) / 2)
			case 4:
				row[i] += byte(paeth(left, up, corner))
			default:
				return 0, errPredictor
			}
		}
		n += len(row)
	}
	return n, nil
}

// paeth is the neighbour nearest to left + up − corner.
func paeth(left, up, corner int) int {
	distance := func(v int) int { return max(left+up-corner-v, v+corner-left-up) }
	switch {
	case distance(left) <= distance(up) && distance(left) <= distance(corner):
		return left
	case distance(up) <= distance(corner):
		return up
	}
	return corner
}

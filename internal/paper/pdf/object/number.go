package object

// maxDigits is how many digits of a number fit an int64.
const maxDigits = 18

var powersOfTen = [maxDigits + 1]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18,
}

// number reads the token at i. Its end is 0 unless it is a well-formed number.
func number(data []byte, i int) (_ float64, end int) {
	negative := data[i] == '-'
	if negative || data[i] == '+' {
		i++
	}
	var value int64
	start := i
	for ; i < len(data) && data[i]-'0' <= 9; i++ {
		value = value*10 + int64(data[i]-'0')
	}
	digits, decimals := i-start, 0
	if i < len(data) && data[i] == '.' {
		for i++; i < len(data) && data[i]-'0' <= 9; i++ {
			if digits+decimals < maxDigits {
				value = value*10 + int64(data[i]-'0')
				decimals++
			}
		}
	}
	if digits+decimals == 0 || i < len(data) && class[data[i]] == regular {
		return 0, 0
	}
	if digits > maxDigits {
		value = 1e18 // a clipping rectangle that means "everything"
	}
	if negative {
		value = -value
	}
	if decimals == 0 {
		return float64(value), i
	}
	return float64(value) / powersOfTen[decimals], i
}

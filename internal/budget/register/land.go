package register

import (
	"strings"

	"beleg/internal/paper/textfile"
)

// LandOfKey gives the two letters of the Land that an AGS or Regionalschlüssel lies in, or "".
func LandOfKey(key string) string { return laender[key[:min(2, len(key))]].code }

// LandName gives the name of the Land that an AGS or Regionalschlüssel lies in, or "".
func LandName(key string) string { return laender[key[:min(2, len(key))]].name }

// commonAbbreviations are abbreviations in common use beside the official ones.
var commonAbbreviations = map[string]string{"nrw": "NW", "nds": "NI", "rlp": "RP", "lsa": "ST", "bawue": "BW"}

// ParseLand reads a Land's two letters, name or number.
func ParseLand(text string) (code string, ok bool) {
	compact := textfile.Compact(text)
	for number, land := range laender {
		switch letters := strings.ToLower(land.code); strings.TrimPrefix(compact, "freistaat") {
		case letters, "de" + letters, number, strings.TrimPrefix(number, "0"), textfile.Compact(land.name):
			return land.code, true
		}
	}
	code, ok = commonAbbreviations[compact]
	return code, ok
}

package readback

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"beleg/internal/testkit/budgetgen"
)

// traps lists, as settings of a budgetgen.Spec, the ways in which a budget departs from the plainest one.
var traps = strings.Fields(`Draft
	Land=BW Land=BY Land=BB Land=HE Land=MV Land=NI Land=RP Land=SH Land=SL Land=SN Land=ST Land=TH
	Abbreviate Abbreviate,Land=BW Abbreviate,Land=BY Abbreviate,Land=HE Abbreviate,Land=MV Abbreviate,Land=NI
	Abbreviate,Land=RP Abbreviate,Land=SN Abbreviate,Land=ST
	Edition=doppelhaushalt,Commitments Edition=nachtrag,Commitments Edition=nachtrag,SplitChange Edition=abschluss Edition=abschluss,PlanMinusIst
	Kameral Kameral,AccountPrefix Kameral,SideBySide Kameral,Sign=mixed Kameral,Edition=nachtrag Kameral,Heading=bare Kameral,Commitments
	Tree=flat Tree=groups Tree=groups,SkipSingles Tree=teil Tree=thh Tree=departments
	Codes=packed Codes=statutory Codes=pairs Codes=digits Codes=long
	Heading=path Heading=reverse Heading=colon Heading=title Heading=bare Heading=split
	TeilFinanz=invest TeilFinanz=summary TeilFinanz=top FilledOnly
	Accounts=below Accounts=above Accounts=below,AccountPrefix Accounts=below,AccountColumn AccountRanges
	Measures=lines Measures=brief Measures=accounts Measures=keyed Measures=list Measures=lines,MeasureTotals
	Measures=lines,MeasuresTwice Measures=lines,MeasuresAtBack
	Querschnitt Davon Subtotal Kassenwirksam,Commitments Contents Vorbericht Descriptions Annex=lookalike Annex=commercial OverviewsAtBack
	NoActual Order=current-first Order=past-last Header=year-above Header=inline Header=word-spans Header=word-spans,Rules=none
	Header=year-spans,Commitments Wording=1 Wording=2 Wording=3 Wording=4 Wording=5 Wording=6
	NoYears ColumnNumbers Currency= Thousands ExtraColumn LeftColumns=2
	Sign=income-negative Sign=spending-negative Sign=ledger Sign=mixed
	Minus=trailing Minus=hanging Minus=detached Minus=after-gap Minus=en-dash Minus=unicode Minus=soft-hyphen Minus=brackets Minus=drawn
	Zero=blank Zero=- Zero=-- Zero=– Decimals=all Decimals=none Decimals=rounded
	SpaceGroups Suffix Footnotes WrappedAmounts TightColumns
	Numbering=padded Numbering=dotted Numbering=tens Numbering=none Operators=column Operators=label
	Formulas=zeilen Formulas=symbols Formulas=nummern Formulas=nr Formulas=zeilen,WrongFormula
	Hyphenate,NarrowLabels CutLabels,Accounts=below LetterSpaced Anchor=middle,NarrowLabels Anchor=last,NarrowLabels
	Rules=none,NarrowLabels Rules=none,NarrowLabels,Anchor=middle Rules=none,NarrowLabels,Anchor=last
	Rules=rows Rules=columns Rules=sums Rules=zebra Rules=typed,Font=mono Font=narrow Font=serif
	Paper=landscape Paper=rotate-90 Paper=rotate-270 Paper=sideways
	Flow,BreakTables Flow,BreakTables,SplitRows,NarrowLabels Flow,BreakTables,HeaderOnce Flow,BreakTables,HeaderOnce,OddEvenShift
	BreakTables,HeadingOnce NoRunningHead Watermark FakeBold=2 FakeBold=4 NoSpaces Fragments ByColumn BareFonts
	Heading=after Heading=brackets Heading=box Heading=block Heading=head Heading=foot Heading=sheet Heading=sheet,Descriptions
	Kameral,Heading=after Kameral,Heading=brackets Kameral,Heading=box Kameral,Heading=block Kameral,SidesApart Kameral,LeftColumns=2
	Codes=spaced Codes=letters Order=descending ShortYears TurnedTitles TurnedTitles,Rules=none Thousands,SpanningScale
	Align=left Align=centre Align=left,Rules=none Align=centre,Rules=none CentColumns CentColumns,Rules=none CentColumns,Decimals=all
	TightColumns,Cramped NumberInLabel DotLeaders,Rules=none DotLeaders,Rules=none,Wording=1 SumsAbove Notes Notes,Rules=none,Wording=1
	CarryRows,Flow CarryRows,Flow,Wording=1 Kameral,CarryRows,Flow AfterResult AfterResult,Sign=income-negative
	AccountRanges,AccountsAtRight Accounts=below,AccountColumn,AccountsAtRight Measures=list,MeasuresOneYear Measures=brief,MeasuresOneYear`)

// with sets fields of a spec from a list such as "Kameral,Heading=bare".
func with(t testing.TB, spec budgetgen.Spec, settings string) budgetgen.Spec {
	t.Helper()
	for setting := range strings.SplitSeq(settings, ",") {
		name, value, _ := strings.Cut(setting, "=")
		switch field := reflect.ValueOf(&spec).Elem().FieldByName(name); field.Kind() {
		case reflect.Bool:
			field.SetBool(true)
		case reflect.String:
			field.SetString(value)
		default:
			if _, err := fmt.Sscan(value, field.Addr().Interface()); err != nil {
				t.Fatal(err)
			}
		}
	}
	return spec
}

func TestEachTrapIsReadBack(t *testing.T) {
	for _, trap := range traps {
		t.Run(trap, func(t *testing.T) {
			t.Parallel()
			readsBack(t, generate(t, with(t, budgetgen.Plain(), trap)))
		})
	}
}

func TestTheSampleIsReadBack(t *testing.T) {
	readsBack(t, generate(t, budgetgen.Sample()))
}

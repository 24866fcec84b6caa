package invoice

import "strings"

// readCII reads the Cross Industry Invoice: ZUGFeRD 1 and 2, Factur-X, XRechnung and Order-X.
func readCII(root element) statement {
	head, trade := root.at("*ExchangedDocument"), root.at("*TradeTransaction")
	agreement, settlement := trade.at("*TradeAgreement"), trade.at("*TradeSettlement")
	seller, buyer := agreement.at("SellerTradeParty"), agreement.at("BuyerTradeParty")
	sums, terms := settlement.at("*MonetarySummation"), "SpecifiedTradePaymentTerms/"
	discount := settlement.at(terms + "ApplicableTradePaymentDiscountTerms")
	s := statement{
		code: head.at("TypeCode").value(),
		texts: map[string]element{
			Number: head.at("ID"), Currency: settlement.at("InvoiceCurrencyCode", "OrderCurrencyCode"),
			Seller: seller.at("Name"), Buyer: buyer.at("Name"), BuyerReference: agreement.at("BuyerReference"),
		},
		days: map[string]element{Date: head.at("IssueDateTime"), DueDate: settlement.at(terms + "DueDateDateTime")},
		amounts: map[string]element{
			Net: sums.at("TaxBasisTotalAmount"), Total: sums.at("GrandTotalAmount"), AmountDue: sums.at("DuePayableAmount"),
			Prepaid: sums.at("TotalPrepaidAmount"), Rounding: sums.at("RoundingAmount"), SkontoAmount: discount.at("ActualDiscountAmount"),
		},
		taxTotals: sums.all("TaxTotalAmount"), lineTotal: sums.at("LineTotalAmount"),
		adjustment:    sums.at("ChargeTotalAmount").cents() - sums.at("AllowanceTotalAmount").cents(),
		accounts:      settlement.all("*PaymentMeans/PayeePartyCreditorFinancialAccount/IBANID"),
		notes:         head.all("IncludedNote/Content"),
		skontoPercent: discount.at("CalculationPercent"), skontoDays: discount.at("BasisPeriodMeasure"),
		sellerAddress: seller.at("PostalTradeAddress"), buyerAddress: buyer.at("PostalTradeAddress"),
		files:   agreement.all("AdditionalReferencedDocument/AttachmentBinaryObject"),
		minimal: strings.HasSuffix(root.at("*DocumentContext/GuidelineSpecifiedDocumentContextParameter/ID").value(), ":minimum"),
	}
	all := settlement.all("SpecifiedTradePaymentTerms")
	for _, term := range all { // Of several, a Skonto's has the earlier day.
		words, day := term.at("Description"), term.at("DueDateDateTime")
		if day.day() > s.days[DueDate].day() {
			s.days[DueDate] = day
		}
		if len(all) > 1 {
			words.Text = words.value() + " " + german(Date, day.day())
		}
		s.terms = append(s.terms, words)
	}
	for _, id := range seller.all("SpecifiedTaxRegistration/ID") {
		if id.attribute("schemeID") == "VA" {
			s.texts[VATID] = id
		}
	}
	for _, t := range settlement.all("ApplicableTradeTax") {
		s.taxes = append(s.taxes, statedTax{t.at("*ApplicablePercent"), t.at("BasisAmount"), t.at("CalculatedAmount")})
	}
	for _, item := range trade.all("IncludedSupplyChainTradeLineItem") {
		line := item.at("AssociatedDocumentLineDocument")
		if reason := line.at("LineStatusReasonCode").value(); reason == "GROUP" || reason == "INFORMATION" {
			continue // A group repeats the sum of its lines.
		}
		s.lines = append(s.lines, statedLine{
			description: item.at("SpecifiedTradeProduct/Name"), quantity: item.at("*TradeDelivery/BilledQuantity"),
			price:  item.at("*TradeAgreement/NetPriceProductTradePrice/ChargeAmount"),
			amount: item.at("*Settlement/*MonetarySummation/LineTotalAmount", "*MonetarySummation/LineTotalAmount"),
			part:   line.at("ParentLineID").value() != "" && line.at("LineStatusReasonCode").value() != "DETAIL",
		})
	}
	return s
}

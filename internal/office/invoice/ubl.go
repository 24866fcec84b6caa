package invoice

import "strings"

// readUBL reads an Invoice or a CreditNote of the Universal Business Language: XRechnung, Peppol BIS and their like.
func readUBL(root element) statement {
	seller, buyer := root.at("AccountingSupplierParty/Party"), root.at("AccountingCustomerParty/Party")
	name := func(party element) element { return party.at("PartyLegalEntity/RegistrationName", "PartyName/Name") }
	sums := root.at("LegalMonetaryTotal")
	s := statement{
		code: root.at("InvoiceTypeCode", "CreditNoteTypeCode").value(), credit: root.XMLName.Local == "CreditNote",
		texts: map[string]element{
			Number: root.at("ID"), Currency: root.at("DocumentCurrencyCode"),
			Seller: name(seller), Buyer: name(buyer), BuyerReference: root.at("BuyerReference"),
		},
		days: map[string]element{Date: root.at("IssueDate"), DueDate: root.at("DueDate", "PaymentMeans/PaymentDueDate")},
		amounts: map[string]element{
			Net: sums.at("TaxExclusiveAmount"), Total: sums.at("TaxInclusiveAmount"), AmountDue: sums.at("PayableAmount"),
			Prepaid: sums.at("PrepaidAmount"), Rounding: sums.at("PayableRoundingAmount"),
		},
		taxTotals: root.all("TaxTotal/TaxAmount"), lineTotal: sums.at("LineExtensionAmount"),
		adjustment: sums.at("ChargeTotalAmount").cents() - sums.at("AllowanceTotalAmount").cents(),
		accounts:   root.all("PaymentMeans/PayeeFinancialAccount/ID"),
		terms:      root.all("PaymentTerms/Note"), notes: root.all("Note"),
		sellerAddress: seller.at("PostalAddress"), buyerAddress: buyer.at("PostalAddress"),
		files: root.all("AdditionalDocumentReference/Attachment/EmbeddedDocumentBinaryObject"),
	}
	if strings.Contains(root.at("CustomizationID").value(), "extension") { // BR-DEX-09 of XRechnung
		for _, e := range root.all("PrepaidPayment/PaidAmount") {
			s.thirdParties += e.cents()
		}
	}
	for _, scheme := range seller.all("PartyTaxScheme") {
		if strings.EqualFold(scheme.at("TaxScheme/ID").value(), "VAT") {
			s.texts[VATID] = scheme.at("CompanyID")
		}
	}
	for _, t := range root.all("TaxTotal/TaxSubtotal") {
		if tax := t.at("TaxAmount"); !s.inOtherCurrency(tax) {
			s.taxes = append(s.taxes, statedTax{t.at("TaxCategory/Percent", "Percent"), t.at("TaxableAmount"), tax})
		}
	}
	for _, line := range root.all(root.XMLName.Local + "Line") {
		s.lines = append(s.lines, statedLine{
			description: line.at("Item/Name", "Item/Description"), quantity: line.at("InvoicedQuantity", "CreditedQuantity"),
			price: line.at("Price/PriceAmount"), amount: line.at("LineExtensionAmount"),
		})
	}
	return s
}

package invoicetest

import "fmt"

// UBL is the nth [Invoice] as an XRechnung.
func UBL(n int) string {
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2" xmlns:a="urn:a" xmlns:b="urn:b">
<b:ID>%s</b:ID><b:IssueDate>2026-03-02</b:IssueDate><b:DueDate>2026-04-01</b:DueDate>
<b:InvoiceTypeCode>380</b:InvoiceTypeCode><b:DocumentCurrencyCode>EUR</b:DocumentCurrencyCode>
<a:AccountingSupplierParty><a:Party>
<a:PartyTaxScheme><b:CompanyID>DE136695976</b:CompanyID><a:TaxScheme><b:ID>VAT</b:ID></a:TaxScheme></a:PartyTaxScheme>
<a:PartyLegalEntity><b:RegistrationName>Beispiel Bürobedarf GmbH</b:RegistrationName></a:PartyLegalEntity>
</a:Party></a:AccountingSupplierParty>
<a:PaymentMeans><a:PayeeFinancialAccount><b:ID>DE02120300000000202051</b:ID></a:PayeeFinancialAccount></a:PaymentMeans>
<a:PaymentTerms><b:Note>#SKONTO#TAGE=10#PROZENT=2.00#
</b:Note></a:PaymentTerms>
<a:TaxTotal><b:TaxAmount currencyID="EUR">%[3]d</b:TaxAmount><a:TaxSubtotal><b:TaxableAmount>%[2]d</b:TaxableAmount>
<b:TaxAmount>%[3]d</b:TaxAmount><a:TaxCategory><b:Percent>19</b:Percent></a:TaxCategory></a:TaxSubtotal></a:TaxTotal>
<a:LegalMonetaryTotal><b:TaxExclusiveAmount>%[2]d</b:TaxExclusiveAmount><b:TaxInclusiveAmount>%[4]d</b:TaxInclusiveAmount>
<b:PayableAmount>%[4]d</b:PayableAmount></a:LegalMonetaryTotal>
<a:InvoiceLine><b:LineExtensionAmount>%[2]d</b:LineExtensionAmount><a:Item><b:Name>Papier aus Łódź</b:Name></a:Item></a:InvoiceLine>
</Invoice>`, Number(n), 100*(n+1), 19*(n+1), 119*(n+1))
}

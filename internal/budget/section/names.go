package section

import (
	"slices"
	"strings"
	"sync"
)

// What German says of a word without a context.

const (
	offices = `(?i:(?:ober|orts|samtgemeinde|bezirks)?bürgermeister(?:in)?|landrat|landrätin|(?:stadt|kreis|gemeinde)?kämmer(?:er|in)|(?:kreis)?beigeordneter?|` +
		`\pL*(?:direktor|vorsteher|leiter|dezernent|geschäftsführer|prüfer|bearbeiter|inspektor|sekretär|referent|verwalter|koordinator|schriftführer|wehrführer|brandmeister)(?:in)?|` +
		`\pL*(?:vorsitzende|beauftragte|verordnete)r?|(?:stadt|stadtbau|kreis|\pL*amts|\pL*verwaltungs)(?:rat|rätin)|\pL*amt(?:mann|frau)|rats(?:herr|frau|mitglied))`
	// field is a label that a person's name follows.
	field = `(?i:[\pL-]*verantw(?:\.|ortlich\S*|ortung)(?: (?:person\S*|leitung|mitarbeiter\S*|stelle))?|zuständig\S*(?: (?:person\S*|mitarbeiter\S*))?|` +
		`ansprech(?:partner|person)\S*|(?:sach)?bearbeiter\S*|sachbearbeitung|(?:stell)?vertret(?:ung|er\S*)|\pL*leiter(?:[/*:_(]\S*|in)?|` +
		`(?:amts|fachbereichs|fachdienst|abteilungs|produkt|sachgebiets|projekt|betriebs|team|referats|schul|werk)?leitung|` +
		`auskunft erteilt|benutzer|(?:erstellt|bearbeitet|geprüft|freigegeben) (?:von|durch)|aufgestellt|bestätigt|festgestellt|kontakt(?:person)?|verfasser\S*|unterschrift)`
	// givenNames are common enough to mark a person where neither a label nor a form of address does.
	givenNames = `Achim Adrian Albert Alexander Alexandra Alfred Ali Andre André Andrea Andreas Anette Angela Angelika Anita Anja Anke Anna Anne Annegret Annett ` +
		`Annette Annika Antje Anton Armin Astrid Axel Ayşe Barbara Bärbel Beate Benjamin Bernd Bernhard Bettina Bianca Birgit Björn Brigitte Britta Burkhard ` +
		`Carina Carmen Carola Carolin Caroline Carsten Christa Christian Christiane Christina Christine Christoph Christopher Claudia Claus Corinna Cornelia ` +
		`Dagmar Daniel Daniela David Denise Dennis Detlef Diana Dieter Dietmar Dirk Dominik Doreen Doris Edith Elena Elisabeth Elke Ellen Erich Erika Erwin Eva ` +
		`Fabian Fatma Felix Florian Frank Franz Franziska Friedrich Fritz Gabi Gabriele Georg Gerd Gerhard Gisela Gudrun Guido Günter Günther Hanna Hannah ` +
		`Hannelore Hans Harald Hartmut Heidi Heike Heiko Heinrich Heinz Helga Helmut Hendrik Henning Herbert Hermann Holger Horst Hubert Ilona Ina Ines Inge ` +
		`Ingo Ingrid Irene Iris Isabel Jacqueline Jan Jana Janina Jasmin Jennifer Jenny Jens Jessica Joachim Jochen Johann Johanna Johannes Jonas Jörg Jörn Josef ` +
		`Judith Julia Julian Juliane Jürgen Jutta Kai Karin Karl Karsten Katharina Kathrin Katja Katrin Kerstin Kevin Kirsten Klaus Konrad Kristina Kurt Lars ` +
		`Laura Lea Lena Lennart Leon Linda Lisa Lothar Ludwig Lukas Lutz Maik Maike Mandy Manfred Manuel Manuela Marc Marcel Marco Marcus Mareike Maren Margit ` +
		`Margot Maria Marianne Marie Marina Mario Marion Marko Markus Martin Martina Mathias Matthias Max Maximilian Mehmet Melanie Michael Michaela Miriam ` +
		`Mirko Mona Monika Moritz Mustafa Nadine Natalie Nico Nicole Nils Nina Norbert Olaf Oliver Otto Pascal Patricia Patrick Paul Peter Petra Philipp Rainer ` +
		`Ralf Ralph Ramona Regina Reiner Reinhard Renate René Richard Rita Robert Roland Rolf Ronny Rüdiger Rudolf Ruth Sabine Sabrina Sandra Sara Sarah Sascha ` +
		`Sebastian Siegfried Sigrid Silke Silvia Simon Simone Sonja Sophie Stefan Stefanie Steffen Stephan Stephanie Susanne Sven Svenja Sylvia Tanja Thomas ` +
		`Thorsten Tim Timo Tina Tobias Torsten Udo Ulrich Ulrike Ursula Uta Ute Uwe Vanessa Vera Verena Volker Walter Werner Wilfried Wilhelm Wolfgang Yvonne`
	addresses = `Herr Herrn Herren Frau Hr. Hrn. Fr. Dr. Prof. gez. Gez. i.A. i.V.`
	particles = `von van de zu zur vom der den ter el al`
	articles  = `der die das dem den des ein eine einer einem einen eines im am zum zur beim vom ins kein keine diese dieser dieses diesem alle`
	// beforeNumber are the words between a name and how to reach its bearer.
	beforeNumber = `Tel. Tel Telefon Durchwahl Zimmer App.`
)

func wordSet(words string) func(string) bool {
	set := sync.OnceValue(func() []string { return slices.Sorted(strings.FieldsSeq(words)) })
	return func(word string) bool {
		_, found := slices.BinarySearch(set(), word)
		return found
	}
}

var (
	isListedGiven, isAddress, isParticle = wordSet(givenNames), wordSet(addresses), wordSet(particles)
	isArticle, leadsToNumber             = wordSet(articles), wordSet(beforeNumber)

	office      = pattern(`^` + offices + `$`)
	capitalised = pattern(`^\p{Lu}[\pL'’-]*\p{Ll}$`)
	degree      = pattern(`^(?:(?:Dr|Prof|Dipl|Ing)\.(?:-\pL+\.)?|(?:med|rer|nat|jur|phil|pol)\.)$`)
	initials    = pattern(`^(?:\p{Lu}\.-?)+$`)
	mail        = pattern(`[\pL\d._-]+(?:@|[(\[]at[)\]])[\pL\d.-]+\.\p{Ll}+`)
	// nounEnd is how the nouns of an administration end, and hardly a surname.
	nounEnd = pattern(`(?i:..(?:ung|heit|keit|schaft|tion|tät|erei)(?:en)?|(?:amt|ämter|dienst|bereich|wesen|schule|büro|werk|betrieb|gebiet|stelle|kasse|wehr|plan|haushalt|` +
		`ausschuss|kosten|gesetz|rat|stadt|gemeinde|kreis|dezernat|referat|straße|platz|bauhof|siegel|produkt|budget|gruppe|schutz|hilfe|service|management|finanzen|sicht|klinike|liche|ische)[ens]?)$`)
)

func isGiven(word string) bool {
	first, second, double := strings.Cut(word, "-")
	// With anything else after the hyphen it names a school or a street.
	return isListedGiven(first) && (!double || isListedGiven(second))
}

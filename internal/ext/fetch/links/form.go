package links

import (
	"cmp"
	"maps"
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Post is a form's request.
type Post struct {
	Action string `json:"action"`
	Body   string `json:"body"`
}

// sessionWords name the fields that change with each visit, and so are no part of a file's address.
const sessionWords = `token csrf xsrf nonce session state validation`

// readForm accepts only a download button: a form with nothing to fill in, whose one button promises a file.
// Any other might order, vote or send something.
func (p *placed) readForm(base *url.URL) bool {
	fields, button := formFields(p.node)
	if button == nil {
		return false
	}
	p.label, p.hints = tidy(attr(button, "value")+" "+attr(button, "alt")), hints(button)
	if button.DataAtom == atom.Button {
		p.label = text(button)
	}
	action, err := Resolve(base, cmp.Or(attr(p.node, "action"), base.String()))
	says := p.label + " " + p.hints
	if err != nil || fold(says).holds(actionWords) || !fold(says+action.Path).holds(downloadWords) && !NamesBudget(says) && !namesPart(says) {
		return false
	}
	if strings.EqualFold(attr(p.node, "method"), "post") {
		p.post = &Post{action.String(), fields.Encode()}
		maps.Copy(fields, action.Query())
		maps.DeleteFunc(fields, func(name string, values []string) bool {
			return fold(name).holds(sessionWords) || len(values[0]) > maxText
		})
	}
	action.RawQuery, p.url = fields.Encode(), action
	return true
}

// formFields gives what a click sends. There is no button if the form has several, or anything to fill in.
func formFields(form *html.Node) (fields url.Values, button *html.Node) {
	fields = url.Values{}
	for n := range form.Descendants() {
		switch kind := strings.ToLower(attr(n, "type")); {
		case n.DataAtom == atom.Input && kind == "hidden":
		case button == nil && (n.DataAtom == atom.Button && (kind == "" || kind == "submit") || n.DataAtom == atom.Input && (kind == "submit" || kind == "image")):
			button = n
		case n.DataAtom == atom.Input, n.DataAtom == atom.Button, n.DataAtom == atom.Select, n.DataAtom == atom.Textarea:
			return nil, nil
		default:
			continue
		}
		if name := attr(n, "name"); name != "" {
			fields.Add(name, attr(n, "value"))
		}
	}
	return fields, button
}

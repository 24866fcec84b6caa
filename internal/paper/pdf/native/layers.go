package native

import (
	"beleg/internal/paper/pdf/object"
)

// maxTerms bounds the expression that says when content is shown.
const maxTerms = 256

// layers is which optional content a viewer shows when it opens the file.
type layers struct {
	exist, offByDefault bool
	// on is keyed by the first item of a layer's dictionary, as fonts are.
	on map[*object.Object]bool
}

func loadLayers(r *object.Reader, root object.Object) layers {
	properties := r.Get(root, "OCProperties")
	config := r.Get(properties, "D")
	l := layers{properties.Kind == object.Dict, r.Get(config, "BaseState").Is("OFF"), map[*object.Object]bool{}}
	each := func(list object.Object, visit func(layer object.Object)) {
		for _, item := range list.Items {
			if layer := r.Resolve(item); len(layer.Items) > 0 {
				visit(layer)
			}
		}
	}
	each(r.Get(config, "ON"), func(layer object.Object) { l.on[&layer.Items[0]] = true })
	each(r.Get(config, "OFF"), func(layer object.Object) { l.on[&layer.Items[0]] = false })
	// A layer may be meant for the screen alone, or for print alone.
	each(r.Get(config, "AS"), func(usage object.Object) {
		each(r.Get(usage, "OCGs"), func(layer object.Object) {
			if state := r.Get(r.Get(r.Get(layer, "Usage"), "View"), "ViewState"); state.Kind == object.Name && r.Get(usage, "Event").Is("View") {
				l.on[&layer.Items[0]] = !state.Is("OFF")
			}
		})
	})
	return l
}

// shows reports whether content is shown that belongs to a layer, or to a set of layers, or to null.
func (l *layers) shows(r *object.Reader, owner object.Object) bool {
	if !l.exist || owner.Kind != object.Dict {
		return true
	}
	terms := 0
	if !r.Get(owner, "Type").Is("OCMD") {
		return l.holds(r, owner, &terms)
	}
	if expression := r.Get(owner, "VE"); expression.Kind == object.Array {
		return l.holds(r, expression, &terms)
	}
	members := r.Get(owner, "OCGs")
	if members.Kind != object.Array {
		members = object.Object{Items: []object.Object{members}}
	}
	on, off := l.count(r, members.Items, &terms)
	switch policy := r.Get(owner, "P"); {
	case on+off == 0:
		return true
	case policy.Is("AllOn"):
		return off == 0
	case policy.Is("AnyOff"):
		return off > 0
	case policy.Is("AllOff"):
		return on == 0
	}
	return on > 0
}

func (l *layers) count(r *object.Reader, items []object.Object, terms *int) (on, off int) {
	for i := 0; i < len(items) && *terms < maxTerms; i++ {
		*terms++
		if term := r.Resolve(items[i]); len(term.Items) > 0 && l.holds(r, term, terms) {
			on++
		} else if len(term.Items) > 0 {
			off++
		}
	}
	return on, off
}

// holds evaluates a layer, or And, Or or Not of further terms.
func (l *layers) holds(r *object.Reader, term object.Object, terms *int) bool {
	if len(term.Items) == 0 {
		return true
	}
	if term.Kind != object.Array {
		on, listed := l.on[&term.Items[0]]
		return on || !listed && !l.offByDefault
	}
	on, off := l.count(r, term.Items[1:], terms)
	switch operator := r.Resolve(term.Items[0]); {
	case operator.Is("Not"):
		return on == 0
	case operator.Is("And"):
		return off == 0
	}
	return on > 0
}

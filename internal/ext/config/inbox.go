package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Inbox says where documents come from, how they are read and where they go. docs/inbox.md explains each setting.
type Inbox struct {
	// From is a channel with the built-in classifier, beside those in Channels.
	From         string             `toml:"from"`
	To           string             `toml:"to"`
	Batch        int                `toml:"batch"`
	Lease        Duration           `toml:"lease"`
	Settle       Duration           `toml:"settle"`
	StalledAfter Duration           `toml:"stalled_after"`
	ReviewBelow  float64            `toml:"review_below"`
	KeepDays     int                `toml:"keep_days"`
	Channels     []Channel          `toml:"channels"`
	Classifiers  []Classifier       `toml:"classifiers"`
	Models       []RecognitionModel `toml:"models"`
	Targets      []Target           `toml:"targets"`
}

// Channel is a folder, a container or an IMAP folder that files are dropped into.
type Channel struct {
	From       string `toml:"from"`
	Classifier string `toml:"classifier"`
	// These are for an IMAP folder.
	PasswordEnv string `toml:"password_env"`
	MoveTo      string `toml:"move_to"`
	CAFile      string `toml:"ca_file"`
}

// AllChannels lists From too.
func (i Inbox) AllChannels() []Channel {
	if i.From == "" {
		return i.Channels
	}
	return append([]Channel{{From: i.From}}, i.Channels...)
}

// Engine is what classifies or analyses.
type Engine string

// The engines.
const (
	EngineLocal   Engine = "local"
	EngineAzure   Engine = "azure"
	EngineModel   Engine = "model"
	EngineBudget  Engine = "budget"
	EngineInvoice Engine = "invoice"
	EngineLearned Engine = "learned"
	EngineNone    Engine = "none"
)

// LocalClassifier is the name of the classifier that needs no settings.
const LocalClassifier = "local"

// InboxFolders stand beside those of the classifiers.
var InboxFolders = []string{"analysis", "final", "failed"}

// Azure names a classifier or model of Azure Document Intelligence.
type Azure struct {
	Endpoint string `toml:"endpoint"`
	ID       string `toml:"id"`
	KeyEnv   string `toml:"key_env"`
}

// Classifier splits a file and names the kinds of its parts.
type Classifier struct {
	Name   string `toml:"name"`
	Engine Engine `toml:"engine"`
	// Pages is how many a paid engine is shown.
	Pages int `toml:"pages"`
	// Kinds are those that a model may choose from, or the names for Azure's document types.
	Kinds map[string]string `toml:"kinds"`
	Azure
}

// RecognitionModel reads the documents of one kind from one classifier.
type RecognitionModel struct {
	Classifier string `toml:"classifier"`
	Kind       string `toml:"kind"`
	Engine     Engine `toml:"engine"`
	// Schema describes the fields to a model, by name.
	Schema map[string]string `toml:"schema"`
	// Map gives fields, tables and, as "table.column", columns the names that targets get.
	Map map[string]string `toml:"map"`
	Azure
}

// TargetType is the protocol of a target.
type TargetType string

// The types.
const (
	TargetREST      TargetType = "rest"
	TargetPaperless TargetType = "paperless"
	TargetFolder    TargetType = "folder"
)

// TargetTypes lists them. Each has its file in package deliver.
var TargetTypes = []TargetType{TargetREST, TargetPaperless, TargetFolder}

// Target is a system that documents are delivered to. Settings that end in Env name a variable.
type Target struct {
	Name       string            `toml:"name"`
	Type       TargetType        `toml:"type"`
	Required   bool              `toml:"required"`
	Kinds      []string          `toml:"kinds"`
	URL        string            `toml:"url"`
	URLEnv     string            `toml:"url_env"`
	SecretEnv  string            `toml:"secret_env"`
	HeadersEnv map[string]string `toml:"headers_env"`
	Body       string            `toml:"body"`
	Tags       []int             `toml:"tags"`
	Path       string            `toml:"path"`
}

func defaultInbox() Inbox {
	return Inbox{Batch: 5, Lease: Duration{time.Minute}, Settle: Duration{5 * time.Second}, StalledAfter: Duration{time.Hour}, ReviewBelow: 0.6}
}

// Configured reports whether there is an inbox.
func (i Inbox) Configured() bool { return i.To != "" }

var pathName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

// CheckName refuses a name of a classifier, kind or target that is not fit to be part of a path.
func CheckName(what, name string) error {
	if !pathName.MatchString(name) {
		return fmt.Errorf("%s %q: give up to 40 small letters a-z, digits, _ and -", what, name)
	}
	return nil
}

// ClassifierNamed finds a classifier. No name means the built-in one.
func (i Inbox) ClassifierNamed(name string) (Classifier, bool) {
	if name == "" {
		name = LocalClassifier
	}
	if at := slices.IndexFunc(i.Classifiers, func(c Classifier) bool { return c.Name == name }); at >= 0 {
		return i.Classifiers[at], true
	}
	return Classifier{Name: name, Engine: EngineLocal}, name == LocalClassifier
}

// Validate is exported because flags add to these settings.
func (i Inbox) Validate() error {
	var errs []error
	refuse := func(wrong bool, format string, args ...any) {
		if wrong {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	seen := map[string]bool{}
	once := func(what string) {
		refuse(seen[what], "%s is given twice", what)
		seen[what] = true
	}
	engine := func(of string, e Engine, a Azure, allowed ...Engine) {
		refuse(!slices.Contains(allowed, e), "%s: engine must be one of %v", of, allowed)
		refuse(e == EngineAzure && (a.Endpoint == "" || a.ID == "" || a.KeyEnv == ""), "%s needs endpoint, id and key_env", of)
	}
	refuse(i.Batch < 1 || i.Batch > 1000, "inbox.batch must be between 1 and 1000")
	refuse(i.Lease.Duration < 30*time.Millisecond, "inbox.lease is too short to be renewed")
	refuse(i.ReviewBelow < 0 || i.ReviewBelow > 1, "inbox.review_below must be between 0 and 1")
	refuse(i.KeepDays < 0 || i.KeepDays > 36500, "inbox.keep_days must be between 0 and 36500")
	for _, c := range i.Channels {
		_, known := i.ClassifierNamed(c.Classifier)
		refuse(c.From == "", "each of inbox.channels needs from")
		refuse(c.PasswordEnv+c.MoveTo+c.CAFile != "" && !strings.HasPrefix(strings.ToLower(c.From), "imap"), "inbox.channels: password_env, move_to and ca_file are for an imaps:// folder")
		refuse(!known, "inbox.channels: the classifier %q is not among inbox.classifiers", c.Classifier)
	}
	for _, c := range i.Classifiers {
		of := "the inbox's classifier " + c.Name
		once(of)
		errs = append(errs, CheckName("inbox.classifiers: name", c.Name))
		refuse(slices.Contains(InboxFolders, c.Name), "%s: the names %v are those of the inbox's own folders", of, InboxFolders)
		engine(of, c.Engine, c.Azure, EngineLocal, EngineAzure, EngineModel)
		refuse(c.Engine != EngineLocal && c.Pages < 1, "%s needs pages, the number of first pages to pay for", of)
		for kind := range c.Kinds {
			errs = append(errs, CheckName(of+": kind", kind))
		}
	}
	for _, m := range i.Models {
		c, known := i.ClassifierNamed(m.Classifier)
		of := "the inbox's model for " + c.Name + "/" + m.Kind
		once(of)
		refuse(!known, "%s: the classifier is not among inbox.classifiers", of)
		errs = append(errs, CheckName("inbox.models: kind", m.Kind))
		for from, to := range m.Map {
			table, _, _ := strings.Cut(from, ".")
			if table == from {
				table = ""
			}
			once(fmt.Sprintf("%s: the name %q in map", of, path.Join(table, to)))
		}
		engine(of, m.Engine, m.Azure, EngineBudget, EngineInvoice, EngineLearned, EngineAzure, EngineModel, EngineNone)
		refuse(m.Engine == EngineModel && len(m.Schema) == 0, "%s needs a schema", of)
	}
	for _, t := range i.Targets {
		of := "the inbox's target " + t.Name
		once(of)
		errs = append(errs, CheckName("inbox.targets: name", t.Name))
		refuse(!slices.Contains(TargetTypes, t.Type), "%s: type must be one of %q", of, TargetTypes)
		refuse(t.Body != "" && (t.Type != TargetREST || !json.Valid([]byte(t.Body))), "%s: body must be JSON, and is for the type rest", of)
		refuse(t.Type == TargetFolder && t.URL+t.URLEnv != "" || t.Type != TargetFolder && t.Path != "", "%s: a folder takes path, and the other types url", of)
	}
	return errors.Join(errs...)
}

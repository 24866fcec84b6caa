package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/paper/textfile"
	"beleg/internal/ui/export"
)

func (a *app) inboxTrainCommand() *cobra.Command {
	var (
		format           export.Format
		kind, classifier string
	)
	cmd := &cobra.Command{
		Use:   "train FOLDER",
		Short: "Learn a new kind, and its fields, from a folder of examples",
		Long: "Learn a new kind from a folder of PDFs, or several kinds from its subfolders. A kind is named as its folder.\n" +
			`Fields are learned from a NAME.json beside each NAME.pdf, such as {"number": "L-17", "date": "2026-03-01"}.`,
		Args: takes("a folder", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			folders, err := exampleFolders(args[0])
			if err != nil {
				return about(args[0], err)
			}
			if kind != "" && len(folders) > 1 {
				return usageError{errors.New("--kind is for a folder of PDFs, and this one has a subfolder for each kind")}
			}
			return a.withDesk(cmd.Context(), driver.Create, nil, func(operator inbox.Operator, _ []string) error {
				var (
					all    []inbox.Trained
					lines  []string
					status error
				)
				for _, folder := range folders {
					examples, err := examplesIn(folder)
					if err != nil {
						return err
					}
					t, err := operator.Train(cmd.Context(), classifier, cmp.Or(kind, strings.ToLower(filepath.Base(folder))), examples)
					if err != nil {
						return err
					}
					fields := cmp.Or(strings.Join(t.Fields, ", "), "none, so its documents are parked until it has a model")
					all, lines = append(all, t), append(lines, fmt.Sprintf("Learned %s from %d examples. Its fields: %s.", t.Kind, t.Examples, fields))
					if lines = append(lines, t.Missed...); len(t.Missed) > 0 {
						status = exitStatus(exitPerson)
					}
				}
				return cmp.Or(a.printAs(format, all, func() []string { return lines }, nil), status)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().StringVar(&kind, "kind", "", "the kind's `name`, if it is not the folder's")
	cmd.Flags().StringVar(&classifier, "classifier", "", "teach the classifier of this `name`, and not the built-in one")
	return cmd
}

func isPDFName(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".pdf") && !strings.HasPrefix(name, ".")
}

// exampleFolders gives the folder itself if it has PDFs, and else its subfolders.
func exampleFolders(root string) (folders []string, _ error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(root)
	for _, entry := range entries {
		if isPDFName(entry.Name()) {
			return []string{root}, nil
		}
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			folders = append(folders, filepath.Join(root, entry.Name()))
		}
	}
	if err == nil && len(folders) == 0 {
		err = errors.New("it has neither PDFs nor subfolders")
	}
	return folders, bare(err)
}

func examplesIn(folder string) (examples []inbox.Example, _ error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, about(folder, bare(err))
	}
	for _, entry := range entries {
		if !isPDFName(entry.Name()) {
			continue
		}
		path, e := filepath.Join(folder, entry.Name()), inbox.Example{Name: entry.Name()}
		if e.PDF, err = readFile(path); err != nil {
			return nil, about(path, err)
		}
		path = strings.TrimSuffix(path, filepath.Ext(path)) + ".json"
		if e.Values, err = labelsIn(path); err != nil {
			return nil, about(path, err)
		}
		examples = append(examples, e)
	}
	return examples, nil
}

// labelsIn keeps a number's digits as they were typed.
func labelsIn(path string) (map[string]string, error) {
	content, err := readFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	text, err := textfile.Decode(content)
	if err != nil {
		return nil, err
	}
	var typed map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &typed); err != nil {
		return nil, fmt.Errorf(`write an object like {"number": "L-17"}: %w`, err)
	}
	values := map[string]string{}
	for name, raw := range typed {
		var value string
		var number json.Number
		if json.Unmarshal(raw, &value) != nil && json.Unmarshal(raw, &number) != nil {
			return nil, fmt.Errorf("the value of %q must be a text or a number", name)
		}
		if value = cmp.Or(strings.TrimSpace(value), number.String()); value != "" {
			values[name] = value
		}
	}
	return values, nil
}

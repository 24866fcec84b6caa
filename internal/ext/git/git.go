// Package git works on a local git repository. It runs no hook, and has no way to push or fetch.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repo is a checkout.
type Repo struct {
	dir string
	// place comes before each command, and env after the caller's environment.
	place, env []string
}

// Commit is a full hash.
type Commit string

// Open finds the checkout that a folder belongs to.
func Open(ctx context.Context, dir string) (Repo, error) {
	if _, err := os.Stat(dir); err != nil {
		return Repo{}, err
	}
	top, err := Repo{dir: dir}.git(ctx, "rev-parse", "--show-toplevel")
	return Repo{dir: top}, err
}

// Dir is the top folder.
func (r Repo) Dir() string { return r.dir }

func (r Repo) output(ctx context.Context, args ...string) ([]byte, error) {
	settings := []string{"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", "-c", "commit.gpgSign=false", "-c", "gc.auto=0"}
	cmd := exec.CommandContext(ctx, "git", slices.Concat(settings, r.place, args)...)
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool { return strings.HasPrefix(setting, "GIT_") })
	signature := []string{"GIT_AUTHOR_NAME=beleg", "GIT_AUTHOR_EMAIL=beleg@localhost", "GIT_COMMITTER_NAME=beleg", "GIT_COMMITTER_EMAIL=beleg@localhost"}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stderr = r.dir, slices.Concat(inherited, signature, []string{"GIT_LITERAL_PATHSPECS=1"}, r.env), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %s: %w", args[0], r.dir, strings.Join(strings.Fields(stderr.String()), " "), err)
	}
	return output, nil
}

func (r Repo) git(ctx context.Context, args ...string) (string, error) {
	output, err := r.output(ctx, args...)
	return strings.TrimSpace(string(output)), err
}

func (r Repo) do(ctx context.Context, args ...string) error {
	_, err := r.output(ctx, args...)
	return err
}

// Resolve finds the commit that a name such as a branch or "HEAD" means.
func (r Repo) Resolve(ctx context.Context, name string) (Commit, error) {
	hash, err := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if _, exited := errors.AsType[*exec.ExitError](err); exited {
		return "", fmt.Errorf("%s has no branch or commit %q", r.dir, name)
	}
	return Commit(hash), err
}

// MergeBase is the latest commit that both have.
func (r Repo) MergeBase(ctx context.Context, a, b Commit) (Commit, error) {
	hash, err := r.git(ctx, "merge-base", string(a), string(b))
	return Commit(hash), err
}

// Tree has each file of a commit by its path.
type Tree map[string]File

// File is a mode and the hash of a content.
type File struct{ Mode, Hash string }

// Tree lists a commit's files.
func (r Repo) Tree(ctx context.Context, commit Commit) (Tree, error) {
	output, err := r.output(ctx, "ls-tree", "-r", "-z", string(commit))
	tree := Tree{}
	for line := range strings.SplitSeq(string(output), "\x00") {
		if about, path, ok := strings.Cut(line, "\t"); ok {
			fields := strings.Fields(about)
			tree[path] = File{fields[0], fields[2]}
		}
	}
	return tree, err
}

// Read gives a file's content, and nothing for the zero File.
func (r Repo) Read(ctx context.Context, f File) ([]byte, error) {
	if f.Hash == "" {
		return nil, nil
	}
	return r.output(ctx, "cat-file", "blob", f.Hash)
}

// withIndex lets use work on an index of its own that holds a commit, with some files replaced or, if zero, removed.
func (r Repo) withIndex(ctx context.Context, commit Commit, changes Tree, use func(Repo) error) error {
	folder, err := os.MkdirTemp("", "beleg-index")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	r.env = []string{"GIT_INDEX_FILE=" + filepath.Join(folder, "index")}
	err = r.do(ctx, "read-tree", string(commit))
	for path, f := range changes {
		if err == nil && f.Hash == "" {
			err = r.do(ctx, "update-index", "--force-remove", "--", path)
		} else if err == nil {
			err = r.do(ctx, "update-index", "--add", "--replace", "--cacheinfo", f.Mode, f.Hash, path)
		}
	}
	if err != nil {
		return err
	}
	return use(r)
}

// Export makes dir hold a commit's files with some changed, and nothing else. Unlike an archive it leaves out no
// file that the commit's attributes ask it to.
func (r Repo) Export(ctx context.Context, commit Commit, changes Tree, dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return r.withIndex(ctx, commit, changes, func(r Repo) error {
		return r.do(ctx, "checkout-index", "--all", "--force", "--prefix="+dir+"/")
	})
}

// Advance moves the checked-out branch from head to a new commit with the files of another, some of them changed.
// That is all or nothing, and fails if head has moved or local changes are in the way.
func (r Repo) Advance(ctx context.Context, head, files Commit, changes Tree, merged Commit, message string) error {
	var commit string
	err := r.withIndex(ctx, files, changes, func(r Repo) error {
		tree, err := r.git(ctx, "write-tree")
		if err != nil {
			return err
		}
		args := []string{"commit-tree", tree, "-m", message, "-p", string(head)}
		if merged != "" {
			args = append(args, "-p", string(merged))
		}
		commit, err = r.git(ctx, args...)
		return err
	})
	if err != nil {
		return err
	}
	return r.do(ctx, "merge", "--ff-only", "--quiet", commit)
}

// Worktree is a checkout of a new branch, in which untrusted code may write.
type Worktree struct {
	Repo
	Branch string
	main   Repo
}

// AddWorktree checks a new branch out in dir, in place of whatever is there.
func (r Repo) AddWorktree(ctx context.Context, dir, branch string, from Commit) (Worktree, error) {
	if err := errors.Join(os.RemoveAll(dir), r.do(ctx, "worktree", "prune")); err != nil {
		return Worktree{}, err
	}
	if err := r.do(ctx, "worktree", "add", "--quiet", "-B", branch, dir, string(from)); err != nil {
		return Worktree{}, err
	}
	// The place of the repository is fixed now, so that nothing written into the worktree can choose it.
	gitDir, err := Repo{dir: dir}.git(ctx, "rev-parse", "--absolute-git-dir")
	return Worktree{Repo{dir: dir, place: []string{"--git-dir", gitDir, "--work-tree", dir}}, branch, r}, err
}

// CommitAll commits all that the worktree holds.
func (w Worktree) CommitAll(ctx context.Context, message string) error {
	// Git would obey the settings of a repository that lies within.
	err := filepath.WalkDir(w.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(entry.Name(), ".git") || filepath.Dir(path) == w.dir {
			return err
		}
		if err := os.RemoveAll(path); err != nil || !entry.IsDir() {
			return err
		}
		return fs.SkipDir
	})
	if err == nil {
		err = w.do(ctx, "add", "--all")
	}
	if err != nil {
		return err
	}
	return w.do(ctx, "commit", "--quiet", "--allow-empty", "-m", message)
}

// Remove deletes the checkout, and the branch unless it is to be kept.
func (w Worktree) Remove(ctx context.Context, keepBranch bool) error {
	err := errors.Join(os.RemoveAll(w.dir), w.main.do(ctx, "worktree", "prune"))
	if err != nil || keepBranch {
		return err
	}
	return w.main.do(ctx, "branch", "--quiet", "-D", w.Branch)
}

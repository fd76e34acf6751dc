// Package internal has only this test, which holds the folders to the architecture.
package internal

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/dovetail/dovetail/"

// layers lists the folders of internal/. Each imports only those after it.
var layers = []string{"covertest", "play", "serve", "bench", "view", "closest", "conflict", "solvers", "draw", "longrun", "projection", "portfolio", "engine", "sat", "search", "geometry", "base"}

// offence says why one package may not import another, or "" if it may.
func offence(from, to string) string {
	a, b := strings.Split(from+"//", "/"), strings.Split(to+"//", "/")
	searches := a[0] == "cover" || a[0] == "internal" && slices.Contains([]string{"longrun", "portfolio", "engine", "sat", "search"}, a[1])
	switch {
	case searches && (b[0] == "encode" && (a[0] != "cover" || b[1] != "cnf") || b[1] == "geometry" || b[1] == "draw"):
		return "no solver knows geometry"
	case a[0] == "encode" && (b[0] == "cover" && b[1] != "" || slices.Contains([]string{"view", "solvers", "portfolio", "engine"}, b[1])):
		return "no encoder knows a solver"
	case a[0] != "internal" || b[0] != "internal":
		return ""
	case !slices.Contains(layers, a[1]) || !slices.Contains(layers, b[1]):
		return "a folder is not one of the layers"
	case slices.Index(layers, a[1]) > slices.Index(layers, b[1]):
		return "a layer imports only those below it"
	case a[1] == "engine" && b[1] == "engine" && a[2] != b[2]:
		return "no engine imports another"
	}
	return ""
}

func TestOffences(t *testing.T) {
	for _, pair := range [][2]string{
		{"internal/search/model", "internal/portfolio"}, {"internal/engine/beam", "internal/engine/bitsets/memo"},
		{"cover/auto", "encode/tiling"}, {"encode/tiling", "cover/dlx"}, {"internal/stray", "internal/base/text"},
	} {
		if offence(pair[0], pair[1]) == "" {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}

func TestImportsPointDown(t *testing.T) {
	imports := 0
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, ".") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if to, ours := strings.CutPrefix(imported, module); ours {
				imports++
				if offence(path.Dir(name), to) != "" {
					t.Errorf("%s imports %s: %s", name, to, offence(path.Dir(name), to))
				}
			}
		}
		return nil
	})
	if err != nil || imports < 100 {
		t.Errorf("read %d imports: %v", imports, err)
	}
}

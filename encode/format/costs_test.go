package format_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dovetail/dovetail/encode/format"
	"github.com/dovetail/dovetail/internal/covertest"
)

func FuzzSCP(f *testing.F)  { fuzz(f, "scp", "cover.scp") }
func FuzzOPB(f *testing.F)  { fuzz(f, "opb", "choose.opb") }
func FuzzWCNF(f *testing.F) { fuzz(f, "wcnf", "soft.wcnf") }

// Each text gives the costs of all its solutions, or a refusal.
func TestFormatsWithCosts(t *testing.T) {
	for name, cases := range map[string][][2]string{
		"scp": {
			{"2 2\n3 4\n1 1\n2 1 2\n", "[3 7]"},
			{"\ufeff# small\r\n2 2 # sizes\r\n3 4 1 1 2 1 2", "[3 7]"},
			{"2 2\n3 2 1 2\n4 1 2\n", "[3 7]"}, // by columns
			{"1 2\n3 4\n1 1", "[3 7]"},
			{"1 1\n3\n0", "[]"},
			{"2 2\n3 4\n1 1\n2 1 3\n", "line 4: a column is 3"},
			{"2 2\n3 4\n1 1\n2 1\n", "line 4: the input ends"},
			{"2 2\n3 4.5\n1 1\n2 1 2\n", "line 2: a column's cost"},
			{"2 2\n3 4\n1 1\n2 1 2\n7", "line 5: "},
		},
		"opb": {
			{"min: 2 x1 +3 x2;\n1 x1 1 x2>=1;", "[2 3 5]"},
			{"\ufeff* hello\r\nmin : +2*x1\r\n* inside\r\n + 3 x2 ; x1 + x2 >= +1 ; * done", "[2 3 5]"},
			{"min: 2 ann -1 ~bo_2 +10;\n-1 ann -1 bo_2 >= -1;", "[9 10 11]"},
			{"min: ;\n+1 x2 = 1;", "[0 0]"},
			{"+1 x1 +0 x2 <= 99999999999999999999999;", "[0 0 0 0]"},
			{"+1 x1 >= 2;", "[]"},
			{"+1 x1 >= 1;\n+2 x1 +1 x2 >= 2;", `line 2: "x1" has the coefficient 2`},
			{"+1 x1 -1 ~x1 >= 1;", `line 1: "x1" has the coefficient 2`},
			{"\n+1 x1 x2 >= 1;", "line 2: a product"},
			{"min: +1 x1 ~x2;", "line 1: a product"},
			{"min: 1.5 x1;", "line 1: \"1.5\" is not a whole"},
			{"min: 3000000000000000000 x1\n-3000000000000000000 x2;", "line 2: the costs are too large"},
			{"soft: 5;\n[2] +1 x1 >= 1;", "line 1: soft constraints"},
			{"min: 1 x1;\nmax: 1 x1;", "line 2: a second objective"},
			{"+1 x1 >= 1\n+1 x2 >= 1;", "line 2: \"+\" follows the bound"},
			{"+1 x1 >= x2;", "line 1: \"x2\" stands where the bound"},
			{"+1 x1 +1 >= 1;", "line 1: "},
			{"+1 x1 != 1;", "line 1: \"!=\""},
			{"+1 x1 >= 1", "line 1: the input ends before"},
			{"* #variable= 1 #constraint= 2\n+1 x1 >= 1;", "line 2: the input ends after 1 of the 2"},
			{"\n", "empty"},
		},
		"wcnf": {
			{"p wcnf 2 3 10\n10 1 2 0\n3 -1 0\n2 -2 0\n", "[2 3 5]"},
			{"\ufeffc new\r\nh 1 2 0\r\n3 -1 0 c why\r\n2 -2 0", "[2 3 5]"},
			{"p wcnf 2 2 18446744073709551615\n18446744073709551615 1\n2 0 4 -1 -2 0", "[0 0 4]"},
			{"p wcnf 1 2\n10 1 0\n3 0", "[3 13]"},
			{"p cnf 2 2\n1 2 0\n-1 0", "[0 1 1 1]"},
			{"h 0", "[]"},
			{"h 1 0\n-3 1 0", "line 2: \"-3\" is not a weight"},
			{"h 1 0\n2.5 1 0", "line 2: \"2.5\" is not a weight"},
			{"h 1 2\n3 1 0", "line 1: the clause does not end"},
			{"1 1 0\n9000000000000000000 1 2 0", "line 2: the costs are too large"},
			{"1 99999999999 0", "line 1: the number of variables"},
			{"p wcnf 1 1 5\n1 2 0", "line 2: literal \"2\" is beyond"},
			{"p wcnf 1 2 5\n1 1 0", "line 2: the input ends after 1 of the 2"},
			{"p wcnf 1 1 5\n1 1 0\n1 1 0", "line 3: more clauses"},
			{"p wcnf 1 1 5\n1 1", "line 2: the input ends inside"},
			{"p wcnf 1", "line 1: "},
			{"", "empty"},
		},
	} {
		for _, c := range cases {
			file, err := format.Read(strings.NewReader(c[0]), format.Options{Format: name})
			got := fmt.Sprint(err)
			if err == nil {
				var costs []int64
				for _, s := range covertest.BruteForce(file.Problem) {
					costs = append(costs, file.Problem.Cost(s...))
				}
				slices.Sort(costs)
				got = fmt.Sprint(costs)
			}
			if !strings.Contains(got, c[1]) {
				t.Errorf("%s %q: got %s, want %s", name, c[0], got, c[1])
			}
		}
	}
}

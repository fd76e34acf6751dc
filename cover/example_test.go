package cover_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/dovetail/dovetail/cover"
	"github.com/dovetail/dovetail/cover/auto"
	"github.com/dovetail/dovetail/cover/dlx"
)

func Example() {
	var b cover.Builder
	x, y, z := b.Primary("x"), b.Primary("y"), b.Primary("z")
	b.Option(x, y)
	b.Option(y, z)
	b.Option(z)
	p, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	solution, found, err := auto.Solver{}.Solve(context.Background(), p)
	fmt.Println(solution, found, err)
	// Output: [0 2] true <nil>
}

// Two shifts need two people each. Whoever uses the van must agree where it goes.
func ExampleBuilder_Colored() {
	var b cover.Builder
	early, late, van := b.Bounded("early", 2, 2), b.Bounded("late", 2, 2), b.Secondary("van")
	b.Option(early, b.Colored(van, "north"))
	b.Option(early, b.Colored(van, "south"))
	b.Option(late, b.Colored(van, "north"))
	b.Option(early, late)
	p, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	for solution, err := range (auto.Solver{}).All(context.Background(), p) {
		if err != nil {
			log.Fatal(err)
		}
		for _, k := range solution {
			fmt.Println(p.OptionString(k))
		}
	}
	// Output:
	// early van:north
	// late van:north
	// early late
}

func ExampleWithStats() {
	p, err := cover.ReadDLX(strings.NewReader("a b c\na\nb\nc\na b\nb c\n"))
	if err != nil {
		log.Fatal(err)
	}
	ctx := cover.WithStats(context.Background(), func(s cover.Stats) { fmt.Println(s.Nodes, "nodes by", s.Method) })
	fmt.Println(dlx.Solver{}.Count(ctx, p))
	// Output:
	// 7 nodes by dancing links
	// 3 <nil>
}

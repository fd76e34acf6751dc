package kernel

import (
	"math/bits"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
)

// randomMatrix returns a matrix in which each option has 1 to 3 of the items,
// and the set of all its options.
func randomMatrix(r *rand.Rand, options, items int) (*Matrix, []uint64) {
	m := &Matrix{Words: (options + 31) / 32, Stride: (options + 255) / 256 * 4, Folded: r.IntN(2) == 0}
	m.Columns = make([]uint64, items*m.Stride)
	reach := max(min(3, items), items>>r.IntN(4)) // a short one leaves blocks empty
	for i := range items {
		m.Items, m.Offsets = append(m.Items, int32(i)), append(m.Offsets, int32(i*m.Stride))
	}
	all := make([]uint64, m.Stride)
	for o := range options {
		start := len(m.Atoms)
		for _, i := range r.Perm(reach)[:1+r.IntN(min(3, items))] {
			i = (i + o*items/options) % items
			m.Atoms = append(m.Atoms, int32(i))
			m.Columns[i*m.Stride+o/64] |= 1 << (o % 64)
		}
		m.Options = append(m.Options, Option{Start: int32(start), End: int32(len(m.Atoms)), Exact: int32(len(m.Atoms) - start)})
		all[o/64] |= 1 << (o % 64)
	}
	m.Transpose(AVX512, func() bool { return false }) // whose lanes suit every kernel
	return m, all
}

func TestSiftAgreesWithPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var alive, dead int
	for range 400 {
		options, items := 1+r.IntN(1<<r.IntN(14)), 1+r.IntN(200)
		m, live := randomMatrix(r, options, items)
		for w := range live {
			live[w] &= [...]uint64{0, r.Uint64(), ^uint64(0), ^uint64(0)}[r.IntN(4)]
		}
		candidates := make([]int32, 1+r.IntN(64))
		for j := range candidates {
			candidates[j] = r.Int32N(int32(options))
		}
		run := func(k Kernel) (uint64, []uint64, []uint32) {
			children, keys := make([]uint64, len(candidates)*m.Stride), make([]uint32, len(candidates))
			return k.Sift(m, live, candidates, int32(items), children, keys), children, append(keys, m.Counts[:items]...)
		}
		want, wantChildren, wantKeys := run(Portable)
		alive, dead = alive+bits.OnesCount64(want), dead+len(candidates)-bits.OnesCount64(want)
		for _, k := range Available()[1:] {
			if got, children, keys := run(k); got != want || !slices.Equal(children, wantChildren) || !slices.Equal(keys, wantKeys) {
				t.Fatalf("%v differs on %d options and %d items", k, options, items)
			}
		}
	}
	if alive < 100 || dead < 100 {
		t.Errorf("only %d alive and %d dead children were compared", alive, dead)
	}
}

func TestFloodAgreesWithPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var solved, survived, full int
	for range 300 {
		items := 1 + r.IntN(1<<r.IntN(8))
		m, live := randomMatrix(r, min(items*(3+r.IntN(20)), 32*MaxFloodWords), items)
		parents, lives := []Node{{Open: int32(items)}}, live
		for len(parents) > 0 {
			var want Wave
			want.Fit(m.Stride)
			taken, tried, survivors, solutions := Portable.Flood(m, live, parents, lives, &want)
			for _, k := range Available()[1:] {
				var got Wave
				got.Fit(m.Stride)
				n, a, b, c := k.Flood(m, live, parents, lives, &got)
				if n != taken || a != tried || b != survivors || c != solutions || !slices.Equal(got.Nodes[:b], want.Nodes[:b]) || !slices.Equal(got.Children, want.Children) {
					t.Fatalf("%v gives %d, %d, %d; want %d, %d, %d", k, a, b, c, tried, survivors, solutions)
				}
			}
			solved, survived = solved+solutions, survived+survivors
			full += min(1, len(parents)-taken)
			parents, lives = want.Nodes[:survivors], want.Children
		}
	}
	if solved < 100 || survived < 100 || full < 100 {
		t.Errorf("only %d solutions, %d survivors and %d full waves were compared", solved, survived, full)
	}
}

func TestStrikeAndTallyAgreeWithPortable(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	var satisfied, dead, alive int
	for range 600 {
		items := 1 + r.IntN(1<<r.IntN(8))
		m, all := randomMatrix(r, 1+r.IntN(1<<r.IntN(12)), items)
		atoms, needs := make([]int32, 1+r.IntN(3)), make([]int32, m.Lanes)
		for j := range atoms {
			atoms[j] = r.Int32N(int32(items))
		}
		for range r.IntN(6) {
			needs[r.IntN(items)] = r.Int32N(8) - 3
		}
		want := make([]uint64, m.Stride)
		Portable.Strike(m, all, atoms, want)
		key := Portable.Tally(m, want, needs)
		for _, k := range Available()[1:] {
			got := slices.Clone(all)
			k.Strike(m, got, atoms, got)
			if !slices.Equal(got, want) || k.Tally(m, got, needs) != key {
				t.Fatalf("%v differs on %d options and %d items", k, len(m.Options), items)
			}
		}
		switch {
		case key == Satisfied:
			satisfied++
		case key>>m.Shift == 0:
			dead++
		default:
			alive++
		}
	}
	if min(satisfied, dead, alive) < 30 {
		t.Errorf("only %d satisfied, %d dead and %d other nodes were compared", satisfied, dead, alive)
	}
}

func TestPack(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		n := 1 + r.IntN(9)
		live, from, want := make([]uint64, n), make([]uint64, n), make([]uint64, n)
		at := 0
		for w := range n {
			live[w], from[w] = r.Uint64()|r.Uint64N(2)*^uint64(0), r.Uint64()*r.Uint64N(2)
			for b := range 64 {
				if live[w]>>b&1 == 1 {
					want[at/64] |= from[w] >> b & 1 << (at % 64)
					at++
				}
			}
		}
		for _, k := range Available() {
			got := make([]uint64, n)
			if used := k.Pack(PackPlan(nil, live), from, got); !slices.Equal(got, want) || used != (slices.Max(want) > 0) {
				t.Fatalf("%v packs %x by %x to %x, want %x", k, from, live, got, want)
			}
		}
	}
}

// avo hands out registers 16 to 31 when it runs short, and the assembler then
// quietly uses AVX-512, which no test on an AVX-512 processor would notice.
func TestAVX2UsesOnlyItsOwnRegisters(t *testing.T) {
	source, err := os.ReadFile("kernel_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	routines := regexp.MustCompile(`(?s)TEXT ·\w+AVX2.*?\tRET\n`).FindAll(source, -1)
	if len(routines) != 5 {
		t.Fatalf("found %d AVX2 routines, want 5", len(routines))
	}
	for _, routine := range routines {
		if register := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b`).Find(routine); register != nil {
			t.Errorf("%.20s uses %s", routine, register)
		}
	}
}

// The other tests take every kernel that the processor has. This shows which it lacks.
func TestKernelIsPresent(t *testing.T) {
	for _, k := range []Kernel{Portable, AVX2, AVX512} {
		t.Run(k.String(), func(t *testing.T) {
			if k > Best() {
				t.Skipf("the %v kernel cannot run here, so it is untested", k)
			}
			if Available()[k] != k {
				t.Errorf("the kernels are %v", Available())
			}
		})
	}
}

package scaling

import "math"

//go:generate go run ./generate -out step_amd64.s

// lanes is how many nodes are scaled at once.
const lanes = 8

// A vector has a number for each lane.
type vector [lanes]int32

// Weights are logarithms to the base 2, in fixed point. Shifted left, such a number is nearly the
// bits of its own power as a float32 (Nicol Schraudolph). So every weight is an exact sum of
// integers, and floating point only chooses the steps.
const (
	fractionBits = 10
	unit         = 1 << fractionBits // the weight of a factor of 2
	toFloat      = 23 - fractionBits
	bias         = 127 * unit // is added to an option's weight
	faintest     = 64 * unit  // with the bias: a weight below this counts as this
	maxStep      = 8 * unit
	absent       = 1 << 30 // is taken from the weight of an option that a lane does not have
	tiny         = 1.0 / (1 << 30)
)

// A batch is what the kernel works on. Its fields are in the order that the assembly expects.
type batch struct {
	// weights has those of the options, then a spare one that pads the lists, then those of the rows.
	weights  []vector
	previous []vector // the weights before the last step
	targets  []vector // of the rows
	// Row r adds up the options in members[starts[2r]:starts[2r+1]], less those from there to
	// starts[2r+2]. A member is stride times an option's number. Each list is a multiple of 4 long.
	starts, members []int32
	groupEnds       []int32  // the options of group g end here
	tops            []vector // receives the greatest weight in each group
	origins         []origin // for each option
	lacks           []vector // the options that each fresh lane does not have, as a set in words of 32 bits
	fresh           vector   // -1 in the lanes that are to start from the origins, and 0 in the others
	momentum        vector   // -1 in the lanes that are to repeat their last move first, and 0 in the others
	total           vector   // receives the sum of the rows' weights times their targets, modulo 2³²
}

// An origin is an option's weight at the node, with the bias, and its place in a set. The word is stride times its number.
type origin struct{ weight, word, bit int32 }

// stride is the size of a vector in units of 8 bytes, the most that an address can scale by.
const stride = 4

// stepPortable takes one step of iterative scaling in every lane: it meets the target of each row in turn.
// An option's weight changes by just the sum of the changes to its rows, with their signs.
func stepPortable(b *batch) {
	for l, fresh := range b.fresh {
		for j, o := range b.origins[:int32(len(b.origins))&fresh] {
			b.weights[j][l] = o.weight
			if b.lacks[o.word/stride][l]&o.bit != 0 {
				b.weights[j][l] -= absent
			}
		}
	}
	for j := range b.weights {
		now := b.weights[j]
		for l, w := range now {
			b.weights[j][l] += (w - b.previous[j][l]) & b.momentum[l]
		}
		b.previous[j] = now
	}
	rows := b.weights[len(b.weights)-len(b.targets):]
	spare := &b.weights[len(b.weights)-len(b.targets)-1]
	b.total = vector{}
	for r, target := range b.targets {
		plus, minus := b.members[b.starts[2*r]:b.starts[2*r+1]], b.members[b.starts[2*r+1]:b.starts[2*r+2]]
		if len(plus)+len(minus) == 0 {
			continue
		}
		*spare = vector{}
		p, n := b.sum(plus), b.sum(minus)
		var up, down vector
		for l := range up {
			up[l] = solve(p[l], n[l], target[l])
			down[l] = -up[l]
			rows[r][l] += up[l]
			b.total[l] += rows[r][l] * target[l]
		}
		b.add(plus, up)
		b.add(minus, down)
	}
	start := int32(0)
	for g, end := range b.groupEnds {
		top := vector{-absent, -absent, -absent, -absent, -absent, -absent, -absent, -absent}
		for _, weight := range b.weights[start:end] {
			for l, w := range weight {
				top[l] = max(top[l], w)
			}
		}
		b.tops[g], start = top, end
	}
}

// sum adds up the members' powers, in the same order as the assembly does.
func (b *batch) sum(members []int32) (sum [lanes]float32) {
	for l := range sum {
		sum[l] = tiny
	}
	for ; len(members) >= 4; members = members[4:] {
		w, x, y, z := &b.weights[members[0]/stride], &b.weights[members[1]/stride], &b.weights[members[2]/stride], &b.weights[members[3]/stride]
		for l := range sum {
			sum[l] += (power(w[l]) + power(x[l])) + (power(y[l]) + power(z[l]))
		}
	}
	return sum
}

func (b *batch) add(members []int32, step vector) {
	for _, m := range members {
		weight := &b.weights[m/stride]
		for l, s := range step {
			weight[l] += s
		}
	}
}

func power(weight int32) float32 {
	return math.Float32frombits(uint32(max(weight, faintest)) << toFloat)
}

// solve returns about the logarithm of the factor f for which f·p − n/f is the target.
func solve(p, n float32, target int32) int32 {
	half := float32(max(target, -target)) / 2
	root := half + float32(math.Sqrt(float64(float32(half*half)+float32(p*n))))
	step := int32(math.Float32bits(root) - math.Float32bits(p))
	if target < 0 {
		step = int32(math.Float32bits(n) - math.Float32bits(root))
	}
	return min(max((step+1<<(toFloat-1))>>toFloat, -maxStep), maxStep)
}

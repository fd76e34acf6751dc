package guide

// guessWorth sets what covering each item earns, before any beam has run.
func (b *beam) guessWorth() {
	length := float32(b.Entries()) / float32(max(1, b.Options()))
	var rows []int32
	for i := range b.Primary {
		if b.worth[i] = sizeWorth / length; len(b.neighbors.At(i)) > 0 || !b.spend(1) {
			continue
		}
		rows = b.sample(rows[:0], i, 8)
		links := 0
		for _, r := range rows {
			b.findRim(r)
			links = max(links, len(b.rimLinks))
		}
		b.worth[i] += rimWorth * float32(links)
		var hard float32
		for _, r := range rows {
			b.findRim(r)
			if len(b.rimLinks) < links*9/10 {
				continue
			}
			copy(b.fits, b.root.live)
			b.exclude(b.fits, r)
			var h float32
			for _, j := range b.rim {
				h += b.penalty[max(1, b.column(j).count(b.fits, 1<<30)*int(hardScale)/int(b.size[j]))]
			}
			if hard == 0 || h < hard {
				hard = h
			}
		}
		b.worth[i] += hardWorth * hard
	}
}

// learn raises the worth of the items that the last states of a beam left open,
// so that the next beam covers them sooner. This is the "squeaky wheel" of David
// Joslin and David Clements.
func (b *beam) learn(last []*state) {
	gain := squeak / float32(len(last))
	for _, s := range last {
		for i, n := range s.count {
			if n != done && len(b.neighbors.At(int32(i))) == 0 {
				b.worth[i] += gain
			}
		}
		b.spend(len(s.count))
	}
}

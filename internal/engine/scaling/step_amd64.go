package scaling

import "golang.org/x/sys/cpu"

var vectorized = cpu.X86.HasAVX2

func step(b *batch) {
	if vectorized {
		stepAVX2(b)
	} else {
		stepPortable(b)
	}
}

//go:noescape
func stepAVX2(b *batch)

package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/dovetail/dovetail/internal/base/memory"
)

// setUpMemory must come before the command reads or writes anything, since it may start
// the program again.
func setUpMemory() {
	memory.SaveAddressSpace()
	delayFirstCollection()
	go guardMemory()
}

// guardMemory watches a process that has a limit on its memory. It makes the garbage
// collector work harder as the limit nears. If the process still runs out, it ends
// with a message, where the runtime would print a dump or the kernel would kill it.
// Large allocations ask [memory.Need] first; this catches growth in small steps.
func guardMemory() {
	const period = 10 * time.Millisecond
	time.Sleep(period) // a short run is spared the look at its limits
	if memory.Headroom() == memory.Unlimited {
		return
	}
	startThreads(min(runtime.GOMAXPROCS(0), 4) + 3)
	for range time.Tick(period) {
		room := memory.Headroom()
		if os.Getenv("GOMEMLIMIT") == "" {
			debug.SetMemoryLimit(memory.Heap() + max(room-memory.Margin, 0)*3/4 + memory.Margin)
		}
		if room < memory.Margin/2 {
			process{}.note("the problem is too large for this process's memory limit")
			os.Exit(exitBadInput)
		}
	}
}

// startThreads makes the runtime start so many threads, which it then keeps. A thread's
// stack cannot use the heap's idle pages, so later there may be no room for one.
func startThreads(n int) {
	var all sync.WaitGroup
	all.Add(n)
	for range n {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			all.Done()
			all.Wait()
		}()
	}
}

// delayFirstCollection lets the heap reach 32 MiB, not 4, before the garbage collector
// first runs. Reading a problem makes little garbage, and those early collections take
// a sixth of a short run's time.
func delayFirstCollection() {
	if os.Getenv("GOGC") == "" {
		usual := debug.SetGCPercent(800)
		runtime.AddCleanup(new(*int), func(percent int) { debug.SetGCPercent(percent) }, usual)
	}
}

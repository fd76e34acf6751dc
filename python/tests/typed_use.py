"""What a type checker must accept and refuse. mypy reads this, and reports an `ignore` that is not needed."""

import numpy as np
from typing_extensions import assert_type

import dovetail

assert_type(dovetail.solve([["a", 1], [(2, 3)]], secondary=["a"], timeout=1), dovetail.Solution | None)
assert_type(dovetail.count({"x": {1, 2}}, bounds={1: (0, None)}), int)
assert_type(dovetail.count(np.eye(3), costs=np.ones(3)), int)
assert_type(dovetail.open("soma.toml").count(distinct=True), int)
assert_type(dovetail.generate("queens", 8).sample(3, seed=1), list[dovetail.Solution])
assert_type(dovetail.top([["a"]], 2, costs=[1])[0].cost, int)

dovetail.solve([["a"]], solver="quick")  # type: ignore[arg-type]
dovetail.open("soma.toml").solve(distinct=True)  # type: ignore[call-arg]

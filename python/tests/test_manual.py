"""The manual's examples."""

import doctest
import re

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_examples(page, testdata, monkeypatch):
    monkeypatch.chdir(testdata.parent)
    blocks = re.findall(r"(?ms)^```pycon\n(.*?)^```", (testdata.parent / page).read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0
    assert failed == 0

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("name", ["README.md", "docs/python.md"])
def test_the_examples_run(name, capsys):
    scope = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / name).read_text("utf-8"), re.S):
        exec(example, scope)
    assert "predict Gentoo" in capsys.readouterr().out

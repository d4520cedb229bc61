import os
import sys
from pathlib import Path

import pytest

from induce.system.errors import InputError
from induce.system.overwrite import refuse_overwrite


@pytest.fixture
def gold(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    Path("data/gold").write_text("trees")
    Path("soft").symlink_to("data/gold")
    Path("folder").symlink_to("data")
    os.link("data/gold", "hard")
    return tmp_path / "data/gold"


@pytest.mark.parametrize("name", ["data/gold", "soft", "hard", "folder/gold", "no/../data/gold"])
def test_an_input_is_known_by_any_name(gold, name):
    for source in (gold, gold.parent, "soft"):
        with pytest.raises(InputError, match=f"{name} is also an input"):
            refuse_overwrite([None, "new", name], [None, "missing", source])


def test_standard_input_stands_for_its_file(gold, monkeypatch):
    with gold.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        with pytest.raises(InputError, match="standard input"):
            refuse_overwrite([gold], ["-"])


def test_other_files_and_devices_may_be_written(gold):
    Path("copy").write_text("trees")
    outputs, inputs = ["copy", "data/new", "-", os.devnull], ["data", os.devnull]
    refuse_overwrite(outputs, inputs)
    with pytest.raises(InputError, match=r"^copy is also an input"):
        refuse_overwrite(outputs, [*inputs, "copy"])

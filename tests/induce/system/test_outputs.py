"""An output replaces only what a command wrote, and only while it is unchanged."""

import pytest

from induce import InputError
from induce.system.outputs import claimed_folder, output_file, remove_output


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("HDP_CCG_CACHE", str(tmp_path_factory.mktemp("cache")))


def write(path, text):
    with output_file(path) as stream:
        stream.write(text)


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.is_file()}


def test_its_own_file_is_replaced_and_any_other_is_kept(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("mine")
    write(path, "first")
    write(path, "second")
    path.write_text("edited")
    write(path, "third")
    assert files(tmp_path) == {"a.txt": "third", "a.kept-1.txt": "mine", "a.kept-2.txt": "edited"}


def test_a_file_that_is_saved_while_the_command_runs_is_kept(tmp_path):
    write(tmp_path / "a.txt", "first")
    with output_file(tmp_path / "a.txt") as stream:
        (tmp_path / "a.txt").write_text("edited")
        stream.write("second")
    assert files(tmp_path) == {"a.txt": "second", "a.kept-1.txt": "edited"}


def test_a_claimed_folder_knows_its_files_after_a_move(tmp_path):
    with claimed_folder(tmp_path / "run"):
        write(tmp_path / "run" / "a.txt", "first")
    moved = (tmp_path / "run").rename(tmp_path / "moved")
    write(moved / "a.txt", "second")
    assert files(moved) == {"a.txt": "second"}


def test_a_private_file_stays_private_when_it_is_removed_and_written_again(tmp_path):
    with claimed_folder(tmp_path):
        (tmp_path / "a.txt").write_text("edited")
        (tmp_path / "a.txt").chmod(0o600)
        remove_output(tmp_path / "a.txt")
        write(tmp_path / "a.txt", "new")
    assert files(tmp_path) == {"a.txt": "new", "a.kept-1.txt": "edited"}
    assert {(tmp_path / name).stat().st_mode & 0o777 for name in files(tmp_path)} == {0o600}


def test_one_command_at_a_time_has_a_folder_and_one_that_writes_nothing_leaves_nothing(tmp_path):
    with (
        claimed_folder(tmp_path / "new" / "run"),
        pytest.raises(InputError, match="Another run is writing"),
        claimed_folder(tmp_path / "new" / "run"),
    ):
        pytest.fail("Both commands had the folder.")
    assert not list(tmp_path.iterdir())

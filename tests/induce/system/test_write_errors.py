"""A write that fails names its file and a fix."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from induce.system.atomic import atomic_write
from induce.system.write_errors import explain, temporary_file, temporary_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="platform: needs /dev/full")


@contextmanager
def too_large():
    """Expect the error of a file that grows past 100 bytes."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match="File too large") as caught:
            yield caught
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("size", [101, 100_000])
def test_a_file_that_is_too_large_is_named_and_the_old_one_stays(tmp_path, size):
    (tmp_path / "out").write_text("old")
    with too_large() as caught, atomic_write(tmp_path / "out") as stream:
        stream.write("x" * size)
    assert explain(caught.value).startswith(f"{tmp_path / 'out'}: File too large. Raise the limit")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "old"}


def test_a_full_device_is_named():
    with pytest.raises(OSError) as caught, atomic_write("/dev/full") as stream:
        stream.write("x")
    assert explain(caught.value).startswith("/dev/full: No space left on device. Free some space")


def test_an_error_of_another_file_keeps_its_name(tmp_path):
    with pytest.raises(OSError) as caught, atomic_write(tmp_path / "out"):
        (tmp_path / "input").read_text()
    assert caught.value.filename == str(tmp_path / "input")


def test_temporary_files_are_named_with_the_way_to_move_them():
    with too_large() as of_file, temporary_file() as stream:
        stream.write(bytes(101))
    with too_large() as of_folder, temporary_folder() as folder:  # noqa: SIM117
        with atomic_write(Path(folder, "shard")) as stream:
            stream.write("x" * 101)
    for caught in (of_file, of_folder):
        assert "(TMPDIR moves it): File too large" in explain(caught.value)


@pytest.mark.parametrize("size", [1, 100_000])
def test_a_full_standard_output_is_named(size):
    program = f"from induce.cli.command import run; run(lambda: print('x' * {size}))"
    with open("/dev/full", "w") as full:
        done = subprocess.run([sys.executable, "-c", program], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr.decode().splitlines() == [
        "Error: standard output: No space left on device. Free some space on that disk, or write "
        "to another."
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "named"), [(100, "TMPDIR"), (4000, "checkpoint.npz")])
def test_training_under_a_limit_on_file_size(toy, tmp_path, limit, named):
    program = (
        f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))\n"
        "from induce.cli import main; main()"
    )
    done = subprocess.run(
        [sys.executable, "-B", "-c", program, "--train", toy, "--out", tmp_path / "run"],
        env=os.environ | {"HDP_CCG_CACHE": str(tmp_path / "cache")},
        capture_output=True,
        text=True,
    )
    [message] = [line for line in done.stderr.splitlines() if "too large" in line]
    assert done.returncode == 2 and named in message and "ulimit -f" in message

"""No file at the checkpoint's path blocks training, and only a checkpoint is ever replaced."""

import numpy as np
import pytest

from induce import InputError
from induce.inference.checkpoint import Checkpoint
from induce.system.archive import save_arrays

FRESH = [np.zeros(1500), np.zeros(())]
TRAINED = [np.random.default_rng(0).random(1500), np.ones(())]


@pytest.fixture
def path(tmp_path):
    Checkpoint(tmp_path / "checkpoint.npz", "run").save(7, TRAINED, last=True)
    return tmp_path / "checkpoint.npz"


def restore(path):
    return Checkpoint(path, "run").restore(FRESH)


def test_every_truncation_is_reported_and_starts_afresh(path, caplog):
    whole = path.read_bytes()
    for size in [*range(0, 300, 7), *range(300, len(whole), 211), len(whole) - 1]:
        caplog.clear()
        path.write_bytes(whole[:size])
        assert restore(path) == (0, FRESH)
        assert str(path) in caplog.text and "starts afresh" in caplog.text
        if size == 0 or size >= 300:
            assert "is kept as" not in caplog.text


def test_a_changed_byte_never_gives_a_wrong_state(path):
    whole, starts = path.read_bytes(), set()
    for position in range(0, len(whole), 41):
        damaged = bytearray(whole)
        damaged[position] ^= 0x55
        path.write_bytes(damaged)
        done, state = restore(path)
        np.testing.assert_equal(state, {0: FRESH, 7: TRAINED}[done])
        starts.add(done)
    assert 0 in starts


@pytest.mark.parametrize(
    ("version", "meta", "arrays"),
    [
        (99, {"done": 7}, TRAINED),
        (1, {}, TRAINED),
        (1, {"done": 7}, TRAINED[:1]),
        (1, {"done": 7}, TRAINED[::-1]),
    ],
)
def test_a_checkpoint_of_another_version_starts_afresh(path, caplog, version, meta, arrays):
    arrays = {str(index): array for index, array in enumerate(arrays)}
    save_arrays(path, "checkpoint", version, meta | {"fingerprint": "run"}, arrays)
    assert restore(path) == (0, FRESH) and "starts afresh" in caplog.text


def test_foreign_files_are_kept_beside_the_new_checkpoint(path, caplog):
    save_arrays(path, "grammar", 2, {}, {"weights": TRAINED[0]})
    grammar = path.read_bytes()
    np.savez(path, weights=TRAINED[0])
    foreign = [b"my notes", grammar, grammar[:5000], path.read_bytes()]
    for content in foreign:
        path.write_bytes(content)
        assert restore(path) == (0, FRESH)
        Checkpoint(path, "run").save(7, TRAINED, last=True)
        assert restore(path)[0] == 7
    kept = sorted(path.parent.glob("checkpoint.kept-*.npz"))
    assert [file.read_bytes() for file in kept] == foreign
    assert all(str(file) in caplog.text for file in kept)


def test_a_folder_stays_where_it_is(tmp_path):
    with pytest.raises(InputError, match="is not a file"):
        restore(tmp_path)

import numpy as np
import pytest

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.storage.arrays import load_arrays, save_arrays

ARRAYS = {"degrees": np.eye(2, dtype=np.float32), "none": np.array([], dtype=np.int64)}


@pytest.fixture
def path(tmp_path):
    save_arrays(tmp_path / "a.npz", 2, ARRAYS, {"label": "élève \udcff"})
    return tmp_path / "a.npz"


@pytest.mark.parametrize("reader_version", [2, 3])
def test_arrays_and_header_come_back(path, reader_version):
    arrays, header = load_arrays(path, reader_version, "")
    assert header == {"format": 2, "label": "élève \udcff"}
    assert arrays.keys() == ARRAYS.keys()
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(arrays[name], array, strict=True)


def test_a_newer_format_is_refused_with_both_versions(path):
    with pytest.raises(FlexdocError, match=r"version 2.*version 1"):
        load_arrays(path, 1, "")


def test_a_file_cut_at_any_length_is_noticed(path):
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(FlexdocError, match=r"damaged.*make it again"):
            load_arrays(path, 2, "make it again")


def test_any_changed_byte_is_noticed_or_harmless(path):
    whole = path.read_bytes()
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :])
        try:
            arrays, _ = load_arrays(path, 2, "")
        except FlexdocError:
            continue
        assert arrays.keys() == ARRAYS.keys()
        np.testing.assert_array_equal(arrays["degrees"], ARRAYS["degrees"])


def test_pickles_are_neither_written_nor_read(path):
    objects = np.array([{"a": 1}], dtype=object)
    with pytest.raises(ValueError, match="allow_pickle"):
        save_arrays(path, 1, {"objects": objects}, {})
    np.savez(path, objects=objects)
    with pytest.raises(FlexdocError, match="not written by flexdoc"):
        load_arrays(path, 1, "")

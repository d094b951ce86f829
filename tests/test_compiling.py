import numba
import pytest

from onesuit.compiling import cache_folder, kernel


def new_kernel():
    def twice(number):
        return 2 * number

    twice.__module__ = "onesuit.game.example"
    return kernel(twice)


@pytest.mark.parametrize(("suffix", "share"), [("nbi", 0), ("nbi", 0.5), ("nbc", 0), ("nbc", 0.5)])
def test_a_truncated_cache_file_is_compiled_again(suffix, share, tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    assert new_kernel()(2) == 4
    (file,) = cache_folder().glob(f"*.{suffix}")
    assert file.is_relative_to(tmp_path)
    file.write_bytes(file.read_bytes()[: int(share * file.stat().st_size)])

    healing, healed = new_kernel(), new_kernel()
    assert (healing(3), healed(4)) == (6, 8)
    assert (len(healing.stats.cache_hits), len(healed.stats.cache_hits)) == (0, 1)

"""Windows' own Python under Wine, with the wheels that it needs. Prepared once, and kept."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from checks.wheels import PLATFORMS, PROJECT, download

_TOOLS = ("wine", "winecfg", "x86_64-w64-mingw32-ld", "micromamba")
_EXPORTS = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine 8 may keep the port of any program that is killed while it calls select.
_RESTART_TEST = "tests/web/test_page.py::test_lan_prints_a_code_whose_secret_outlives_a_restart"


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def prepare(folder: Path, python: str) -> tuple[Path, dict[str, str]]:
    """Returns python.exe, and the variables to run it with."""
    if missing := [tool for tool in _TOOLS if shutil.which(tool) is None]:
        sys.exit(
            f"{', '.join(missing)} not found. This check needs micromamba, and Debian's "
            "wine, wine64 and binutils-mingw-w64-x86-64."
        )
    home, wheels = folder / "python", folder / "wheels"
    ours = ("PIP_", "PYTHON", "ONESUIT_", "NUMBA_", "VIRTUAL_ENV")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    variables |= {
        "LC_ALL": "C.UTF-8",
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEPATH": windows_path(home / "Library" / "bin"),
        "PYTEST_ADDOPTS": f"--deselect {_RESTART_TEST}",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": windows_path(wheels),
    }
    if not (folder / "ready").exists():
        shutil.rmtree(home, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--platform=win-64", "--prefix", home]
        subprocess.run([*create, "--channel=conda-forge", f"python={python}"], check=True)
        subprocess.run(["winecfg", "-v", "win10"], env=variables, check=True)
        _fill_gaps(home, folder / "wine" / "drive_c" / "windows" / "system32")
        (folder / "ready").touch()
    building = [*PROJECT["build-system"]["requires"], "editables"]
    download(PLATFORMS["Windows x64"], python, wheels, building)
    return home / "python.exe", variables | {"WINEDLLOVERRIDES": "ucrtbase=n,b"}


def _fill_gaps(home: Path, system: Path) -> None:
    """Wine 8 lacks WMI, CopyFile2, part of the C library, and ProcessPrng."""
    (home / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    copying = home / "Lib" / "shutil.py"
    source = copying.read_text("utf-8").replace('hasattr(_winapi, "CopyFile2")', "False")
    copying.unlink()  # It is a hard link into micromamba's cache.
    copying.write_text(source, "utf-8")
    (system / "ucrtbase.dll").unlink(missing_ok=True)
    shutil.copyfile(home / "ucrtbase.dll", system / "ucrtbase.dll")
    exports, library = system / "bcryptprimitives.def", system / "bcryptprimitives.dll"
    exports.write_text(_EXPORTS)
    subprocess.run(["x86_64-w64-mingw32-ld", "--shared", "-e0", "-o", library, exports], check=True)

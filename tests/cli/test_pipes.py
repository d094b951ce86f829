import io
import sys

import pytest

from onesuit.cli import main


def test_pipes_carry_utf_8_whatever_the_code_page(monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        typed = "\ufeffQ♥".encode() if name == "stdin" else b""
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(typed), "cp1252"))
    monkeypatch.setattr(sys, "argv", ["onesuit", "advise", "--file", "α←.txt"])
    with pytest.raises(SystemExit):
        main()
    print("α ←", flush=True)
    sys.stderr.flush()
    assert "α←.txt" in sys.stderr.buffer.getvalue().decode()
    assert sys.stdout.buffer.getvalue().decode().strip() == "α ←"
    assert sys.stdin.read() == "Q♥"

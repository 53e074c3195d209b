from kibitz.cli.main import main
from kibitz.engines import install


def test_setup_names_both_engines(capsys):
    assert main(["setup"]) == 0
    chess, shogi = capsys.readouterr().out.splitlines()
    assert chess.startswith("chess: Stockfish")
    assert shogi.startswith("shogi: Fairy-Stockfish")


def test_without_apt_one_line_says_what_to_install(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("KIBITZ_CACHE", str(tmp_path))
    monkeypatch.setattr(install, "_DEBIAN_GAMES", str(tmp_path))
    assert main(["setup"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "fairy-stockfish" in line


def test_a_configured_engine_is_never_replaced_by_another(tmp_path, capsys):
    (config := tmp_path / "mine.yaml").write_text("engines: {chess: {path: /no/such/engine}}")
    assert main(["setup", "--configfile", str(config)]) == 2
    assert "/no/such/engine" in capsys.readouterr().err

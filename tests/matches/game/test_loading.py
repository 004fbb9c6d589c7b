import sys
from pathlib import Path

import pytest

from matches.game.loading import LoadError, load_function, split_spec


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.mark.parametrize(
    ("spec", "file", "name"),
    [
        ("bot.py:pick", "bot.py", "pick"),
        (" my bots/bot.py : выбор ", "my bots/bot.py", "выбор"),
        ("bot.py", "bot.py", "choose"),
        (r"C:\bots\bot.py:pick", r"C:\bots\bot.py", "pick"),
        (r"C:\bots\bot.py", r"C:\bots\bot.py", "choose"),
    ],
)
def test_a_spec_names_a_file_and_a_function(spec, file, name):
    assert split_spec(spec) == (Path(file), name)


def test_a_strategy_imports_its_siblings():
    Path("mine").mkdir()
    Path("mine/lucky_number.py").write_text("CARD = 7")
    Path("mine/bot.py").write_text("from lucky_number import CARD\ndef choose(state): return CARD")
    assert load_function("mine/bot.py:choose")({}) == 7


def test_siblings_clash_neither_with_another_bots_nor_with_the_project():
    for card in (3, 9):
        Path(f"v{card}").mkdir()
        Path(f"v{card}/config.py").write_text(f"CARD = {card}")
        Path(f"v{card}/bot.py").write_text("import config\ndef choose(state): return config.CARD")
    project_config = sys.modules["config"]
    old, new = load_function("v3/bot.py"), load_function("v9/bot.py")
    assert (old({}), new({})) == (3, 9)
    assert sys.modules["config"] is project_config


def test_each_load_has_its_own_globals_and_skips_the_main_block():
    Path("bot.py").write_text(
        "seen = []\n"
        "def choose(state): seen.append(state); return len(seen)\n"
        "if __name__ == '__main__': raise SystemExit\n"
    )
    first, second = load_function("bot.py"), load_function("bot.py")
    assert [first({}), first({}), second({})] == [1, 2, 1]


def test_a_file_named_like_a_standard_module_leaves_that_module_alone():
    Path("random.py").write_text("import random\ndef choose(state): return random.choice([4])")
    assert load_function("random.py")({}) == 4


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("", "bot", "path/to/file.py:function, not 'bot'"),
        ("", "gone.py:choose", "There is no file gone.py"),
        ("def pick(state): ...", "bot.py:choose", "no function called choose. It defines: pick"),
        ("choose = 3", "bot.py", "plain function of one argument"),
        ("def choose(state, rng): ...", "bot.py", "plain function of one argument"),
        ("async def choose(state): ...", "bot.py", "plain function of one argument"),
        ("def choose(:", "bot.py", "SyntaxError.*line 1"),
        ("\nraise OSError('two\\nlines')", "bot.py", "at line 2: OSError: two lines"),
        ("import sys; sys.exit()", "bot.py", "at line 1: SystemExit$"),
    ],
)
def test_a_failure_is_explained_in_one_line(source, spec, message):
    Path("bot.py").write_text(source)
    with pytest.raises(LoadError, match=message) as failure:
        load_function(spec)
    assert "\n" not in str(failure.value)

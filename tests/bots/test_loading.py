import subprocess
import sys
from pathlib import Path

import pytest

from bots.loading import LoadError, load_function, split_spec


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


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    ("helper", "importing"),
    [
        ("utils.py", "import utils"),
        ("config.py", "import config as utils"),
        ("lib/utils.py", "from lib import utils"),
        ("lib/utils.py", "import sys; sys.path.append('lib'); import utils"),
    ],
)
def test_a_helper_imported_inside_the_function_is_its_own_and_keeps_its_memory(helper, importing):
    for card in (3, 9):
        source = f"def choose(state):\n {importing}\n utils.CARD += 1\n return utils.CARD"
        write({f"v{card}/{helper}": f"CARD = {card}", f"v{card}/bot.py": source})
    path = sys.path.copy()
    old, new, twin = map(load_function, ["v3/bot.py", "v9/bot.py", "v3/bot.py"])

    assert [old({}), new({}), old({}), new({}), twin({})] == [4, 10, 5, 11, 4]
    assert sys.path == path


@pytest.mark.parametrize("named", ["card.txt", "mine/card.txt"])
@pytest.mark.parametrize(
    "source",
    [
        "CARD = int(Path({!r}).read_text())\ndef choose(state): return CARD",
        "def choose(state): return int(Path({!r}).read_text())",
    ],
)
def test_a_file_is_found_from_the_bot_s_folder_or_the_starting_one(source, named, tmp_path):
    write(
        {"mine/card.txt": "7", "mine/bot.py": f"from pathlib import Path\n{source.format(named)}"}
    )

    assert load_function("mine/bot.py")({}) == 7
    assert Path.cwd() == tmp_path


def test_a_pickle_of_the_file_s_own_class_opens():
    source = """
import pathlib, pickle
class Model: card = 7
saved = pathlib.Path("model.pickle")
if __name__ == "__main__": saved.write_bytes(pickle.dumps(Model()))
early = pickle.loads(saved.read_bytes())
def choose(state): return early.card + pickle.loads(saved.read_bytes()).card
"""
    write({"mine/bot.py": source})
    subprocess.run([sys.executable, "bot.py"], cwd="mine", check=True)
    main = sys.modules["__main__"]

    assert load_function("mine/bot.py")({}) == 14
    assert sys.modules["__main__"] is main


def test_a_name_in_capitals_is_a_python_file_too():
    write({"BOT.PY": "def choose(state): return 7"})
    assert load_function("BOT.PY")({}) == 7


def test_a_helper_that_fails_to_load_is_named_with_its_own_line(tmp_path):
    (tmp_path / "mine.py").write_text("import sums")
    (tmp_path / "sums.py").write_text("one = 1\none / 0")

    with pytest.raises(LoadError, match=r"failed to load at line 2 of sums\.py: ZeroDivision"):
        load_function(str(tmp_path / "mine.py"))

import pytest

from bots.league import archives
from bots.league.entrants import LeagueError
from bots.league.flags import flags_for
from bots.league.submissions import find_entrants
from tests.bots.league.support import HIGHEST, LOWEST, outline, unmarked_zip, zipped


def test_each_file_folder_or_zip_is_an_entrant(find, tmp_path):
    inner = zipped(tmp_path / "inner", {"work\\final.py": LOWEST}).read_bytes()
    files = {
        "Ada L/my bot (2).PY": f"\ufeff{LOWEST}".replace("\n", "\r\n"),
        "Ada L/utils.py": "",
        "Ada L/test_it.py": "from mine import choose",
        "Ada L/env/pyvenv.cfg": "",
        "Ada L/env/other.py": HIGHEST,
        "Боря.py": LOWEST,
        "._Боря.py": b"\0\5",
        "cy/project/src/main.py": "import baseline as b\ndef choose(s): return b.choose(s)",
        "cy/project/src/baseline.py": HIGHEST,
        "di.zip": inner,
        "ed/work.zip": inner,
        "flo/bot.py": LOWEST,
        "flo/old.py": HIGHEST,
        "gus/typo.py": "def choose(state)\n",
        "gus/notes.py": "",
        "index.html": "",
        "Thumbs.db": "",
    }
    clutter = {"__MACOSX/Week 3/._cy": "", ".DS_Store": "", "readme.txt": ""}

    found = find({f"export/Week 3/{name}": text for name, text in files.items()} | clutter)

    assert outline(found) == {
        "Ada L": "my bot (2).PY",
        "cy": "project/src/main.py",
        "di": "di.zip/work/final.py",
        "ed": "work.zip/work/final.py",
        "flo": "bot.py",
        "gus": "typo.py",
        "Боря": "Боря.py",
    }


def test_bot_py_is_not_guessed_to_be_newer_than_its_numbered_copy(find):
    found = find({"a/bot.py": LOWEST, "a/bot (1).py": HIGHEST, "b.py": f"{LOWEST}# own"})

    assert found["a"].problem.startswith("Cannot tell which file is the bot")


def test_what_cannot_be_played_is_named_and_the_rest_go_on(find):
    files = {"a/one.py": LOWEST, "a/two.py": HIGHEST, "b/essay.pdf": "", "c.ipynb": "{}"}

    found = find(files | {"d.zip": "torn", "e/x.py": "", "e/y.py": "", "f.py": LOWEST})

    assert outline(found) == {
        "a": "Cannot tell which file is the bot: one.py and two.py each have a choose. "
        "Name the right one bot.py, and put it at the top.",
        "b": "It holds no .py file, only essay.pdf.",
        "c": "It holds no .py file, only c.ipynb. Save the code as one.",
        "d": "d.zip cannot be unpacked: File is not a zip file",
        "e": "None of x.py and y.py has a function called choose.",
        "f": "f.py",
    }


def test_a_loose_bot_takes_its_helpers_and_data_and_nobody_else_s_work(find):
    found = find(
        {
            "ada.py": f"import utils\n{LOWEST}",
            "utils.py": "open('data/big.bin')",
            "data/big.bin": "",
            "request.pdf": "",
            "hand/bot.py": HIGHEST,
        }
    )

    assert list(found) == ["ada", "hand"]
    assert set(found["ada"].bot.hashes) == {"ada.py", "utils.py", "data/big.bin"}


def test_one_student_s_folder_is_not_taken_for_a_wrapper(find):
    assert outline(find({"ada/mine.py": LOWEST, "ada/utils.py": ""})) == {"ada": "mine.py"}


def test_no_two_entrants_share_a_name(find):
    found = find({"ada/x.py": LOWEST, "ada.py": LOWEST, "House.py": LOWEST}, house=["house"])

    assert set(found) == {"ada", "ada (2)", "House (2)", "house"}


@pytest.mark.parametrize(
    "name", ["../out.py", "a/../../out.py", "..\\out.py", "C:/out.py", "{}/out.py"]
)
def test_a_zip_cannot_write_outside_its_folder(tmp_path, name):
    archive = zipped(tmp_path / "in.zip", {name.format(tmp_path): LOWEST})

    with pytest.raises(LeagueError, match="a path outside itself"):
        find_entrants(archive, tmp_path)
    assert list(tmp_path.rglob("*.py")) == []


@pytest.mark.parametrize("files", [{"a": "0" * 1_000_001}, {"a": "", "b": "", "c": ""}])
def test_a_zip_has_limits(tmp_path, monkeypatch, files):
    monkeypatch.setattr(archives, "MOST_FILES", 2)
    monkeypatch.setattr(archives, "MOST_MEGABYTES", 1)

    with pytest.raises(LeagueError, match=r"too large.* 2 files and 1 MB"):
        find_entrants(zipped(tmp_path / "in.zip", files), tmp_path)


@pytest.mark.parametrize(
    ("name", "entrant"),
    [
        ("Jose\N{COMBINING ACUTE ACCENT} 李.py".encode(), "José 李"),
        ("José.py".encode("cp850"), "José"),
    ],
    ids=["macOS", "Windows"],
)
def test_names_in_a_zip_are_read_as_typed(tmp_path, name, entrant):
    archive = unmarked_zip(tmp_path / "in.zip", name)

    assert [each.name for each in find_entrants(archive, tmp_path).entrants] == [entrant]


FINAL = "import os\n" + HIGHEST


@pytest.mark.parametrize(
    ("others", "named"),
    [
        ({"old/bot.py": LOWEST}, "old/bot.py"),
        ({"Backup 2/bot.py": LOWEST}, "Backup 2/bot.py"),
        ({"test_final.py": LOWEST}, "test_final.py"),
        ({"debug.py": "import final\ndef choose(s): return final.choose(s)"}, "debug.py"),
    ],
)
def test_a_bot_that_was_set_aside_does_not_play_and_is_named(find, others, named):
    ada = find({f"ada/{n}": s for n, s in others.items()} | {"ada/final.py": FINAL, "b.py": ""})[
        "ada"
    ]

    assert ada.notes == (f"final.py was taken for the bot. There is also a choose in {named}.",)


@pytest.mark.parametrize(
    "others", [{"compare.py": f"import final\n{LOWEST}"}, {"first try/bot.py": LOWEST}]
)
def test_where_it_is_open_both_files_are_named_and_neither_plays(find, others):
    ada = find({f"ada/{n}": s for n, s in others.items()} | {"ada/final.py": FINAL, "b.py": ""})[
        "ada"
    ]

    assert ada.bot is None
    assert all(name in ada.problem for name in [*others, "final.py"])


@pytest.mark.parametrize(
    "final",
    [
        "from smart import best as choose",
        "try:\n    def choose(state): ...\nfinally: ...",
        "if True:\n    choose, other = min, max",
    ],
)
def test_a_choose_is_found_however_it_is_made(find, final):
    found = find({"ada/final.py": final, "ada/baseline.py": LOWEST, "b.py": ""})

    assert "baseline.py and final.py each have a choose" in found["ada"].problem


def test_bot_py_may_take_everything_from_another_file(find):
    files = {"bot.py": "from agent.smart import *", "agent/smart.py": HIGHEST, "easy.py": LOWEST}

    assert find({f"ada/{n}": s for n, s in files.items()} | {"b.py": ""})["ada"].file == "bot.py"


def test_the_starter_file_plays_only_for_those_who_wrote_no_other(find):
    files = {f"{name}/bot.py": LOWEST for name in ("ada", "bo", "cy")} | {"ada/mine.py": HIGHEST}

    assert outline(find(files)) == {"ada": "mine.py", "bo": "bot.py", "cy": "bot.py"}


@pytest.mark.parametrize("own", [["src/bot.py"], ["bot.py", "baseline.py"]])
def test_the_only_student_with_a_bot_is_not_taken_for_the_class(find, own):
    files = {f"Ada/{name}": f"{LOWEST}# {name}" for name in own}

    found = find(files | {"Bo/bot.ipynb": "", "Cy/report.pdf": ""})

    assert {name: each.file for name, each in found.items()} == {
        "Ada": own[0],
        "Bo": None,
        "Cy": None,
    }


def test_a_word_or_a_comment_grants_no_file_and_the_teacher_hears_of_the_rest(tmp_path):
    files = {
        "hal.py": f"import utils  # and grades.csv\nPARTNER = 'Gil'\n{LOWEST}",
        "utils.py": "path = os.path.join('data', 'w.json')",
        "data/w.json": "",
        "grades.csv": "",
        "path": "a word of the code, and no file that it names",
        "Gil/report.pdf": "",
    }

    (gil, hal), remarks = find_entrants(zipped(tmp_path / "in.zip", files), tmp_path)

    assert (gil.name, set(hal.bot.hashes)) == ("Gil", {"hal.py", "utils.py", "data/w.json"})
    assert remarks == [
        "data was given to hal.py.",
        "utils.py was given to hal.py.",
        "Not used by any bot: grades.csv and path.",
    ]


def test_a_zip_of_data_stays_a_zip(find, tmp_path):
    data = zipped(tmp_path / "d", {"w.json.gz": ""}).read_bytes()

    ada = find({"ada/bot.py": LOWEST, "ada/data.zip": data, "b.py": ""})["ada"]

    assert set(ada.bot.hashes) == {"bot.py", "data.zip"}


def test_borrowed_strength_and_copies_are_flagged(find):
    files = {
        "a.py": "import bots as kit\ndef choose(state): return kit.solve(state)",
        "b/bot.py": "import brain\n" + HIGHEST,
        "b/brain.py": "def think():\n    from matches.game import strategies",
        "c.py": "import shared\nfrom bots import State\n" + LOWEST,
        "d.py": "import shared  # not from bots import solve\n" + LOWEST,
        "shared.py": "from matches.game.rules import CARDS",
        "e.py": LOWEST,
        "g.py": "from matches.game.solution import *\n" + LOWEST,
        "f/mine.py": LOWEST.replace("\n", "\r\n"),
    }

    assert flags_for(list(find(files).values())) == {
        "a": ["a.py imports bots.solve."],
        "b": ["brain.py imports matches.game.strategies."],
        "c": ["shared.py is identical to a file of d."],
        "d": ["shared.py is identical to a file of c."],
        "g": ["g.py imports matches.game.solution."],
        "e": ["e.py is identical to a file of f."],
        "f": ["mine.py is identical to a file of e."],
    }

import pytest

from bots.league import archives
from bots.league.entrants import Entrant, LeagueError
from bots.league.flags import flags_for
from bots.league.submissions import find_entrants
from tests.bots.league.support import HIGHEST, LOWEST, write, zipped


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    def find(files, **options):
        is_zip = request.param == "zip"
        path = zipped(tmp_path / "in.ZIP", files) if is_zip else write(tmp_path / "in", files)
        return {each.name: each for each in find_entrants(path, tmp_path, **options)}

    return find


def outline(found):
    """Each entrant's bot, or why it has none."""
    return {n: e.bot.as_posix() if isinstance(e, Entrant) else e.reason for n, e in found.items()}


def test_it_reads_a_course_site_s_export(find, tmp_path):
    inner = zipped(tmp_path / "inner", {"work\\final.py": LOWEST}).read_bytes()
    files = {
        "Ada L_12_assignsubmission_file_/my bot (2).PY": f"\ufeff{LOWEST}".replace("\n", "\r\n"),
        "Ada L_12_assignsubmission_file_/utils.py": "",
        "Ada L_12_assignsubmission_file_/test_it.py": "from mine import choose",
        "Ada L_12_assignsubmission_file_/env/pyvenv.cfg": "",
        "Ada L_12_assignsubmission_file_/env/other.py": HIGHEST,
        "Боря.py": LOWEST,
        "._Боря.py": b"\0\5",
        "cy/project/src/main.py": "import baseline\n" + LOWEST,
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
        "Ada L_12_assignsubmission_file_": "my bot (2).PY",
        "cy": "project/src/main.py",
        "di": "work/final.py",
        "ed": "work/final.py",
        "flo": "bot.py",
        "gus": "typo.py",
        "Боря": "Боря.py",
    }


def test_what_cannot_be_played_is_named_and_the_rest_go_on(find):
    files = {"a/one.py": LOWEST, "a/two.py": HIGHEST, "b/essay.pdf": "", "c.ipynb": "{}"}

    found = find(files | {"d.zip": "torn", "e/x.py": "", "e/y.py": "", "f.py": LOWEST})

    assert outline(found) == {
        "a": "Cannot tell which file is the bot: one.py and two.py each have a choose. "
        "Name the right one bot.py.",
        "b": "It holds no .py file.",
        "c": "c.ipynb is not a .py file, a folder or a zip.",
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
            "small.json": "",
            "video.mp4": "0" * 200_000,
            "hand/bot.py": HIGHEST,
        }
    )

    assert list(found) == ["ada", "hand"]
    files = [file.as_posix() for file in found["ada"].files]
    assert files == ["ada.py", "utils.py", "data/big.bin", "small.json"]


def test_one_student_s_folder_is_not_taken_for_a_wrapper(find):
    assert outline(find({"ada/mine.py": LOWEST, "ada/utils.py": ""})) == {"ada": "mine.py"}


def test_no_two_entrants_share_a_name(find):
    found = find({"ada/x.py": LOWEST, "ada.py": LOWEST, "House.py": LOWEST}, taken=["house"])

    assert set(found) == {"ada", "ada (2)", "House (2)"}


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


def unmarked_zip(path, name):
    """It holds one bot, whose name is these bytes, and does not say how they are encoded."""
    blank = "x" * len(name)
    path.write_bytes(zipped(path, {blank: LOWEST}).read_bytes().replace(blank.encode(), name))
    return path


def test_names_in_a_zip_from_macos_are_read_as_typed(tmp_path):
    archive = unmarked_zip(tmp_path / "in.zip", "Jose\N{COMBINING ACUTE ACCENT} 李.py".encode())

    assert [each.name for each in find_entrants(archive, tmp_path)] == ["José 李"]


def test_names_in_an_old_code_page_are_refused_only_where_they_name_entrants(tmp_path):
    folder = write(tmp_path / "in", {"ada.py": LOWEST})
    archive = unmarked_zip(folder / "jo.zip", "José.py".encode("cp850"))

    assert outline({e.name: e for e in find_entrants(folder, tmp_path)})["jo"] == "José.py"
    with pytest.raises(LeagueError, match=r"not UTF-8\. Unpack it first"):
        find_entrants(archive, folder)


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
        "c": [],
        "d": [],
        "g": ["g.py imports matches.game.solution."],
        "e": ["e.py is identical to a file of f."],
        "f": ["mine.py is identical to a file of e."],
    }

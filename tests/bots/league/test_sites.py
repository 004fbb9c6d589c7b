"""Exports in the forms that course sites give. Every name is made up."""

import pytest

from bots.league.command import run_league
from bots.league.entrants import Terms
from bots.league.report import write_report
from tests.bots.league.support import HIGHEST, LOWEST, bot, outline, unmarked_zip, write, zipped

RECEIPT = "Name: {} ({})\r\nAssignment: Week 3\r\nComments:\r\nI was ill.\r\n"
METADATA = """---
submission_3001:
  :submitters:
  - :name: Ada Ash
    :sid: '0071'
  :created_at: 2026-03-01 10:00:00.000000000 Z
  :score: !ruby/object:BigDecimal 18:0.0
submission_999:
  :submitters:
  - :name: Ada Ash
    :sid: '0071'
submission_3002:
  :submitters:
  - :name: Bo Birch
  - :name: Cy Cedar
"""
EXPORTS = {
    "Canvas": (
        {
            "ashada_101_9001_bot.py": LOWEST,
            "ashada_101_9007_bot-1.py": HIGHEST,
            "ashada_102_9002_my_2_bot.py": HIGHEST,
            "birchbo_LATE_103_9003_bot.py": HIGHEST,
            "cedarcy_104_text.html": "",
            "cedarcy_104_link.html": "",
            "doe3rd_105_9004_bot.py": LOWEST,
            "doe3rd_105_9044_bot (1).py": HIGHEST,
        },
        [
            ("ashada (101)", "101", "bot.py", False),
            ("ashada (102)", "102", "my_2_bot.py", False),
            ("birchbo", "103", "bot.py", True),
            ("cedarcy", "104", None, False),
            ("doe3rd", "105", "bot.py", False),
        ],
    ),
    "Canvas, graded anonymously": (
        {"anon_Xk3a9_9001_bot.py": HIGHEST, "LATE_anon_77bQz_9002_bot.py": HIGHEST},
        [("anon_77bQz", "77bQz", "bot.py", True), ("anon_Xk3a9", "Xk3a9", "bot.py", False)],
    ),
    "Moodle": (
        {
            "Ada Ash_501_assignsubmission_file/bot.py": HIGHEST,
            "Ada Ash_501_assignsubmission_onlinetext/onlinetext.html": "",
            "Bo Birch_502_assignsubmission_file_/mine.py": HIGHEST,
            "Cy Cedar_503_assignsubmission_onlinetext_/onlinetext.html": "",
        },
        [
            ("Ada Ash", "501", "bot.py", False),
            ("Bo Birch", "502", "mine.py", False),
            ("Cy Cedar", "503", None, False),
        ],
    ),
    "Moodle, flat": (
        {
            "Ada Ash_501_assignsubmission_file_my_bot.py": HIGHEST,
            "Ada Ash_501_assignsubmission_onlinetext_onlinetext.html": "",
        },
        [("Ada Ash", "501", "my_bot.py", False)],
    ),
    "Blackboard": (
        {
            "Week_3_aash_attempt_2026-02-27-23-00-00_bot.py": LOWEST,
            "Week_3_aash_attempt_2026-03-01-10-00-00_final.py": HIGHEST,
            "Week_3_aash_attempt_2026-03-01-10-00-00.txt": RECEIPT.format("Ada Ash", "aash"),
            "Week_3_bbirch_attempt_2026-03-01-11-00-00.txt": RECEIPT.format("Bo Birch", "bbirch"),
        },
        [("Ada Ash", "aash", "final.py", False), ("Bo Birch", "bbirch", None, False)],
    ),
    "Brightspace": (
        {
            "7001-6203 - Ada Ash - Mar 1, 2026 926 AM/bot.py": LOWEST,
            "7001-6203 - Ada Ash - Mar 1, 2026 1026 AM/bot.py": HIGHEST,
            "7002-6203 - Bo Birch-Elm - Feb 28, 2026 926 PM/bot.py": HIGHEST,
            "index.html": "",
        },
        [("Ada Ash", "7001", "bot.py", False), ("Bo Birch-Elm", "7002", "bot.py", False)],
    ),
    "Gradescope": (
        {
            "assignment_44_export/submission_999/bot.py": LOWEST,
            "assignment_44_export/submission_3001/bot.py": HIGHEST,
            "assignment_44_export/submission_3002/bot.py": HIGHEST,
            "assignment_44_export/submission_metadata.yml": METADATA,
        },
        [("Ada Ash", "0071", "bot.py", False), ("Bo Birch and Cy Cedar", "3002", "bot.py", False)],
    ),
    "GitHub Classroom, with usernames that start alike": (
        {f"hw3-submissions/hw3-ada-{name}/bot.py": HIGHEST for name in "ab"},
        [("ada-a", "ada-a", "bot.py", False), ("ada-b", "ada-b", "bot.py", False)],
    ),
    "GitHub Classroom": (
        {
            "week-3-submissions/week-3-ada-ash/src/bot.py": HIGHEST,
            "week-3-submissions/week-3-ada-ash/.git/HEAD": "",
            "week-3-submissions/week-3-birch/README.md": "",
        },
        [("ada-ash", "ada-ash", "src/bot.py", False), ("birch", "birch", None, False)],
    ),
}


def test_nobody_is_called_on_time_by_a_site_that_does_not_say(find):
    [ada] = find({"Ada Ash_501_assignsubmission_file/bot.py": HIGHEST}).values()

    assert (ada.id, ada.late) == ("501", None)


@pytest.mark.parametrize(("files", "rows"), EXPORTS.values(), ids=EXPORTS)
def test_each_student_has_one_row_and_their_latest_work_plays(find, files, rows):
    found = find(files).values()

    assert sorted((each.name, each.id, each.file, bool(each.late)) for each in found) == rows
    assert {(e.bot.root / e.file).read_text() for e in found if e.bot} == {HIGHEST}
    assert all(each.problem.startswith("It holds no .py file") for each in found if not each.bot)


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 1, 2026 1126 AM", "Mar 1, 2026 126 PM"),
        ("Dec 31, 2025 926 PM", "Jan 1, 2026 1201 AM"),
        ("28 févr. 2026 2126", "1 mars 2026 0926"),
        ("28 de febrero de 2026 926 p.m.", "1 de marzo de 2026 926 a.m."),
        ("28.02.2026 2126", "01.03.2026 0926"),
    ],
)
def test_the_latest_attempt_plays_in_any_language_and_the_row_says_so(find, earlier, later):
    folder = "7001-6203 - Ada Ash - {}/bot.py".format

    [ada] = find({folder(earlier): LOWEST, folder(later): HIGHEST}).values()

    assert (ada.bot.root / ada.file).read_text() == HIGHEST
    assert ada.notes == (f"The latest of 2 attempts was taken: {later}.",)


def test_dates_that_can_be_read_two_ways_are_not_guessed_at(find):
    files = {f"7001-6203 - Ada Ash - {day}-2026 0926/bot.py": LOWEST for day in ("2-3", "3-2")}

    assert outline(find(files)) == {
        "Ada Ash": "Cannot tell which attempt is the latest: 2-3-2026 0926 or 3-2-2026 0926. "
        "Remove the others."
    }


@pytest.mark.parametrize(
    "names", [["bot_2026_3_ada", "bot_2026_3_bo"], ["hw_3_1001_bot", "hw_3_1002_bot"]]
)
def test_numbers_in_a_plain_folder_s_names_are_no_site_s(find, names):
    assert list(find({f"{name}.py": LOWEST for name in names})) == names


def test_a_later_upload_under_another_name_is_never_passed_over_in_silence(find):
    found = find(
        {
            "ash_1_11_bot.py": LOWEST,
            "ash_1_91_bot_v2.py": HIGHEST,
            "birch_2_12_bot.py": f"{LOWEST}#",
            "birch_2_92_bot.ipynb": "",
        }
    )

    assert "bot.py, or bot_v2.py, which was uploaded later" in found["ash"].problem
    assert found["birch"].notes == ("bot.ipynb was uploaded after bot.py, but does not play.",)


@pytest.mark.parametrize(
    ("code", "held", "notes"),
    [
        ("open('q.txt')", "later", ("The latest of 2 uploads of q.txt was taken: q-1.txt.",)),
        ("open('q.txt'), open('q-1.txt')", "first", ()),
    ],
)
def test_data_that_is_uploaded_again_replaces_the_first_unless_both_are_used(
    find, code, held, notes
):
    files = {"di_4_7_q.txt": "first", "di_4_8_q-1.txt": "later", "di_4_9_bot.py": bot(code)}

    [di] = find(files).values()

    assert ((di.bot.root / "q.txt").read_text(), di.notes) == (held, notes)


def test_a_later_zip_with_no_code_displaces_no_bot(find, tmp_path):
    report = zipped(tmp_path / "r", {"report.pdf": ""}).read_bytes()
    attempt = "W_ed_attempt_2026-03-0{}-10-00-00_{}".format

    found = find({attempt(1, "bot.py"): LOWEST, attempt(2, "report.zip"): report})

    assert outline(found) == {"ed": "bot.py"}


def play(path, out=None):
    return run_league(path, ["random"], Terms(1, games=2), out, cores=2)


def test_work_runs_as_it_did_for_its_author(tmp_path):
    mac = unmarked_zip(
        tmp_path / "m", "größen.json".encode(), "", {"b.py": bot("open('größen.json')")}
    )
    files = {
        "ash_101_9001_bot.py": bot("json.load(open(helper.FILE))", first="import helper, json"),
        "ash_101_9002_helper.py": "FILE = 'weights.json'",
        "ash_101_9003_weights.json": "[]",
        "birch_102_9004_work.zip": zipped(tmp_path / "w", {"final.py": LOWEST}).read_bytes(),
        "birch_102_9005_plots.py": "import matplotlib",
        "cedar_103_9006_repo.zip": zipped(
            tmp_path / "r",
            {"agent/bot.py": bot(first="from .util import N"), "agent/util.py": "N = 1"},
        ).read_bytes(),
        "elm_104_9007_repo.zip": zipped(
            tmp_path / "s",
            {"src/bot.py": bot("open('data/weights.json')"), "data/weights.json": "[]"},
        ).read_bytes(),
        "fir_105_9008_Archive.zip": mac.read_bytes(),
    }

    results = play(zipped(tmp_path / "submissions.zip", files))

    assert results.season.not_loaded == []
    assert {row.name: row.faults for row in results.standings} == dict.fromkeys(
        ["ash", "birch", "cedar", "elm", "fir", "random"], 0
    )


def test_a_loose_bot_imports_the_library_and_never_a_classmate(tmp_path):
    files = {
        "ada.py": bot("statistics.mean([1])", first="import statistics"),
        "statistics.py": HIGHEST,
        "zed.py": "from ada import choose",
    }

    results = play(write(tmp_path, files))

    assert {row.name: row.faults for row in results.standings} == dict.fromkeys(
        ["ada", "statistics", "random"], 0
    )
    [zed] = results.season.not_loaded
    assert "No module named 'ada'" in zed.problem


@pytest.mark.parametrize(
    ("ada", "bo", "request_"),
    [
        ("ada.py", "bo.py", "bo_extension request.pdf"),
        ("ada_1_91_a.py", "bo_2_92_bo.py", "bo_2_93_extension request.pdf"),
    ],
)
def test_a_page_and_a_bot_get_nothing_of_a_classmate_s(tmp_path, ada, bo, request_):
    files = {
        ada: bot("print(os.listdir())"),
        bo: bot("print('Bo thinks'); raise ValueError('Bo fails')"),
        request_: "",
    }

    write_report(play(write(tmp_path / "in", files), tmp_path / "out"), tmp_path / "out")

    page = (tmp_path / "out/entrants/ada.html").read_text()
    assert "<bdi>bo</bdi>" in page
    assert not any(each in page for each in ("extension", "bo.py", "Bo thinks", "Bo fails"))

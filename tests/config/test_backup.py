import io
import random
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from config import backups
from config.management.commands import backup as command
from config.management.commands.backup import file_for


def test_a_last_slash_names_a_folder_even_if_it_is_yet_to_be_made(tmp_path):
    new = tmp_path / "nightly"

    assert file_for(f"{new}/").parent == new
    assert file_for(str(new)) == new
    assert file_for(str(tmp_path)).parent == tmp_path


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


@pytest.fixture
def back_up(db, folder, time_machine, monkeypatch):
    """Runs the command, each time in a new second. tests/system has it copy real databases."""
    seconds = iter(random.Random(0).sample(range(10**6), 1000))

    def copy(draft):
        draft.write_text(draft.name)

    monkeypatch.setattr(command, "_copy_sqlite", copy)
    monkeypatch.setattr(command, "_dump_postgres", copy)

    def run(*arguments):
        # In no order, as after a clock is put right.
        time_machine.move_to(datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=next(seconds)))
        printed, run.notes = io.StringIO(), io.StringIO()
        call_command("backup", *arguments, stdout=printed, stderr=run.notes)
        return Path(printed.getvalue().strip())

    return run


def test_keep_leaves_the_last_that_were_made(back_up, folder):
    made = [back_up() for _ in range(4)]
    assert set(folder.iterdir()) == set(made)

    newest = back_up("--keep", "2")

    assert set(folder.iterdir()) == {made[-1], newest}


def test_keep_spares_another_servers_backups_and_says_so(back_up, folder, settings, tmp_path):
    theirs = back_up()
    settings.DATA_DIR = tmp_path / "second"
    settings.DATA_DIR.mkdir()
    back_up(str(folder))

    newest = back_up(str(folder), "--keep", "1")

    assert set(folder.iterdir()) == {theirs, newest}
    assert "no record of making them: 1." in back_up.notes.getvalue()


@pytest.mark.parametrize("seed", range(5))
def test_whatever_happens_in_the_folder_only_its_own_backups_go(back_up, folder, seed):
    rng, own, others = random.Random(seed), [back_up()], set()
    for step in range(40):
        lookalike = folder / f"lantern-19990101-{step:06}{own[-1].suffix}"
        match rng.choice(["plain", "keep", "keep", "named", "copy", "rename", "replace", "link"]):
            case "plain":
                own.append(back_up())
            case "keep":
                keep = rng.randint(1, 4)
                own = [*own, back_up("--keep", str(keep))][-keep:]
            case "named":
                others.add(back_up(str(lookalike)))
            case "copy":
                others.add(shutil.copy2(rng.choice(own), lookalike))
            case "rename" if own[1:]:
                others.add(own.pop(rng.randrange(len(own))).rename(lookalike))
            case "replace" if own[1:]:
                others.add(replaced := own.pop(rng.randrange(len(own))))
                replaced.write_text("somebody’s own")
            case "link" if own[1:]:
                moved = own.pop(rng.randrange(len(own)))
                moved.symlink_to(moved.rename(lookalike))
                others |= {moved, lookalike}
        assert set(folder.iterdir()) == {*own, *others}


def test_a_backup_that_fails_deletes_nothing(back_up, folder, monkeypatch):
    made = {back_up(), back_up()}

    def fill_the_disk(draft):
        raise OSError("No space left on device")

    for copier in ("_copy_sqlite", "_dump_postgres"):
        monkeypatch.setattr(command, copier, fill_the_disk)

    with pytest.raises(CommandError, match="No space left"):
        back_up("--keep", "1")
    assert set(folder.iterdir()) == made


def test_with_a_damaged_record_earlier_backups_stay(back_up, folder):
    earlier = back_up()
    (folder.parent / backups.RECORD).write_text("{")

    newest = back_up("--keep", "1")

    assert set(folder.iterdir()) == {earlier, newest}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--keep", "0"], "1 or more, not 0"), (["one.sqlite3", "--keep", "3"], "needs a folder")],
)
def test_a_keep_that_makes_no_sense_is_refused(back_up, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        back_up(*arguments)

"""Every message is in every language, with the values and the markup of the English."""

import re
import shutil
import subprocess
import sys
from collections import Counter

import polib
import pytest
from django.conf import settings
from django.utils.translation import to_locale

from tests.support.programs import require_program
from tests.support.server import ROOT

LOCALES = [to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
DOMAINS = ("django", "djangojs")
SOURCES = ("bidder", "bots", "config", "lobby", "matches", "replay", "static", "templates")

VALUE = re.compile(r"%\(\w+\)[\d.]*[sdf]")
MARKUP = re.compile(r"<code>.*?</code>|</?[a-z][^>]*>|`.+?`|\n")

each_catalogue = pytest.mark.parametrize(
    "path",
    [
        ROOT / "config/locale" / locale / "LC_MESSAGES" / f"{domain}.po"
        for locale in LOCALES
        for domain in DOMAINS
    ],
    ids=lambda path: f"{path.parts[-3]}-{path.stem}",
)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def faults_of(english, translated, *, is_plural):
    wanted, given = set(VALUE.findall(english)), set(VALUE.findall(translated))
    # One form of a plural may spell its number out, as Arabic does for one and two.
    if given - wanted or len(wanted - given) > is_plural:
        yield "values"
    if Counter(MARKUP.findall(english)) != Counter(MARKUP.findall(translated)):
        yield "markup"
    words, english_words = MARKUP.sub("", translated), MARKUP.sub("", english)
    # Templates trust a translation, even inside an attribute.
    if set(words) & set('"<>&') - set(english_words):
        yield "a character that means something in HTML"
    if (wanted or "%%" in english) and "%" in VALUE.sub("", words.replace("%%", "")):
        yield "a lone %"


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """The messages in the source, by domain. From a copy, since `makemessages` writes beside it."""
    require_program("xgettext")
    copy = tmp_path_factory.mktemp("source")
    leave_out = shutil.ignore_patterns("__pycache__", "*.npz", "*.mo", "*.po")
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, copy / folder, ignore=leave_out)
    found = {}
    for domain in DOMAINS:
        command = ["-m", "django", "makemessages", "--settings=config.settings"]
        run = subprocess.run(
            [sys.executable, *command, "--locale=xx", f"--domain={domain}"],
            cwd=copy,
            capture_output=True,
            text=True,
        )
        assert (run.returncode, run.stderr) == (0, "")
        found[domain] = polib.pofile(copy / "config/locale/xx/LC_MESSAGES" / f"{domain}.po")
    return found


@each_catalogue
def test_it_has_exactly_the_messages_of_the_source(path, marked):
    stale = set(map(key, polib.pofile(path))) ^ set(map(key, marked[path.stem]))

    assert stale == set(), "Run `make messages`."


@each_catalogue
def test_each_message_is_translated_in_every_form(path):
    catalogue = polib.pofile(path)
    plurals = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])

    assert [entry.msgid for entry in catalogue if not entry.translated()] == []
    assert {len(forms(entry)) for entry in catalogue if entry.msgid_plural} == {plurals}


@each_catalogue
def test_each_translation_keeps_the_values_and_the_markup(path):
    faults = [
        (fault, form)
        for entry in polib.pofile(path)
        for form in forms(entry)
        for fault in faults_of(
            entry.msgid_plural or entry.msgid, form, is_plural=bool(entry.msgid_plural)
        )
    ]

    assert faults == []


@each_catalogue
def test_the_compiled_file_says_the_same(path):
    written, compiled = polib.pofile(path), polib.mofile(path.with_suffix(".mo"))

    assert {key(each): forms(each) for each in compiled} == {
        key(each): forms(each) for each in written
    }, "Run `make messages`."


@pytest.mark.parametrize(
    ("translated", "fault"),
    [
        ("<b>%(nom)s</b> gagne", "values"),
        ("<b>Il</b> gagne", "values"),
        ("%(name)s gagne", "markup"),
        ('<b>%(name)s</b> "gagne"', "a character that means something in HTML"),
        ("<b>%(name)s</b> gagne à 100 %", "a lone %"),
    ],
)
def test_each_kind_of_slip_is_seen(translated, fault):
    assert list(faults_of("<b>%(name)s</b> wins", translated, is_plural=False)) == [fault]

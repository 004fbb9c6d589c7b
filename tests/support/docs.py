from tests.support.server import ROOT


def code_block(page, language):
    """The first block in that language on a page of the manual."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return text.split(f"```{language}\n")[1].split("```")[0]

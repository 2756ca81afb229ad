import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_pattern_page_quotes_the_code_as_it_is():
    source = "".join(
        path.read_text() for package in ("agent", "chat") for path in (ROOT / package).rglob("*.py")
    )
    quoted = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/pattern.md").read_text(), re.DOTALL)

    assert (
        quoted and [code for code in quoted if " ".join(code.split()) not in " ".join(source.split())] == []
    )


def test_every_link_between_the_docs_leads_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [
        (page, link) for page in pages for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    ]

    assert links and [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []


def test_every_file_and_folder_that_the_docs_name_is_there():
    ours = r"`((?:agent|bench|chat|config|shop|static|templates|tests)/[\w./]+)`"
    pages = set(ROOT.glob("docs/*.md")) - {ROOT / "docs/tutorial.md"}  # its reader makes a file
    named = [(page, path) for page in pages for path in re.findall(ours, page.read_text())]

    assert named and [(page.name, path) for page, path in named if not (ROOT / path).exists()] == []


def test_every_link_to_a_section_finds_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = [
        (page.parent / (target or page.name), anchor)
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for target, anchor in re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text())
    ]

    assert links and [(page.name, anchor) for page, anchor in links if anchor not in anchors(page)] == []


def test_the_readme_lists_every_page():
    listed = re.findall(r"\]\(docs/([\w-]+\.md)\)", (ROOT / "README.md").read_text().split("## Manual")[1])

    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_every_setting_is_in_the_example_and_on_the_configuration_page():
    source = "".join(path.read_text() for path in ROOT.glob("config/settings/*.py"))
    read = set(re.findall(r'\benv\.\w+\(\s*"([A-Z_]+)"', source))
    example = set(re.findall(r"^# ([A-Z_]+)=", (ROOT / ".env.example").read_text(), re.MULTILINE))
    described = set(re.findall(r"`([A-Z_]+)`", (ROOT / "docs/configuration.md").read_text()))

    assert read and read - example == set() and example - described == set()
